#!/usr/bin/env bash
# An installation can be moved, and uses nothing of the checkout.
source tests/cli/command.sh

cmake --install "$build" --prefix "$scratch/first" >/dev/null
cmake --install "$build" --prefix "$scratch/first" --component toolkit >/dev/null
unset CUDACXX
if [[ -d $scratch/first/lib/warpbook/cuda ]]; then
  # The toolkit that set-up downloaded came along, and moves too, but not below a colon.
  mv "$scratch/first" "$scratch/second é"
  warpbook="$scratch/second é/bin/warpbook"
  expect 0 "The GPU's sums equal the CPU's." simulate vector_add -- --size=1000
  mv "$scratch/second é" "$scratch/first"
  mv "$scratch/first/lib/warpbook/cuda" "$scratch/cuda"
  export CUDACXX=$scratch/cuda/bin/nvcc
  rm -r "$XDG_CACHE_HOME/warpbook"
fi
mv "$scratch/first" "$PWD/opt: é"
warpbook="$PWD/opt: é/bin/warpbook"

mkdir with:colon
printf '#!/bin/sh\necho "release 13.0,"\n' >with:colon/nvcc
chmod +x with:colon/nvcc
CUDACXX=$PWD/with:colon/nvcc expect 2 "a folder with a colon" simulate vector_add

expect 0 "The GPU's sums equal the CPU's." simulate vector_add -- --size=1000
fake libraries 'cat /proc/$$/maps'
expect 0 "opt: é/lib/warpbook/libwarpbook-core.so" simulate "$scratch/bin/libraries"
if grep -F -e "$checkout/" -e "$build/" "$scratch/said" \
  "$XDG_CACHE_HOME"/warpbook/programs/*/manifest; then
  fail "the installed command used those files of the checkout"
fi
if ldd "$warpbook" | grep libcu; then fail "the command needs CUDA to start"; fi
for file in doc/warpbook/LICENSE{,-TEXT} warpbook/source/LICENSE \
  bash-completion/completions/warpbook zsh/site-functions/_warpbook; do
  [[ -s "opt: é/share/$file" ]] || fail "share/$file was not installed"
done
expect 0 vector_add "$warpbook" __complete run vec

# An example gets the flags that CMake would give it, or is told what it needs.
recipes="opt: é/share/warpbook/recipes.txt"
if grep -F -e "$checkout" -e "$build" "$recipes"; then fail "a recipe names the checkout"; fi
grep -qP '^odd_tree\t-G$' "$recipes" || fail "odd_tree is not compiled for cuda-gdb"
sed -i 's/^vector_add$/&\t-lno_such_thing/' "$recipes"
expect 2 "headers and libraries of libno_such_thing: install" simulate vector_add
if grep -q '^tensor_ladder' "$recipes"; then
  expect 2 "needs a GPU that is sm_90, and the simulated one is sm_80" simulate tensor_ladder
  mock_driver
  MAJOR=7 MINOR=5 expect 2 "sm_80 or newer, and the GPU is sm_75: use --on simulator" \
    "$warpbook" run one_tile
  MAJOR=10 MINOR=0 expect 2 "and the GPU is sm_100" "$warpbook" run tensor_ladder
  # shellcheck disable=SC2016  # The fake expands them.
  fake nvcc '[ "$1" = --version ] && echo "release 13.0," || { echo "$@"; exit 1; }'
  MAJOR=9 MINOR=0 CUDACXX=$scratch/bin/nvcc expect 2 "arch=compute_90a,code=sm_90a" \
    "$warpbook" run tensor_ladder
fi

rm "opt: é/lib/warpbook/libwarpbook-cuda.so"
expect 2 "libwarpbook-cuda.so is missing" simulate "$scratch/bin/libraries"
