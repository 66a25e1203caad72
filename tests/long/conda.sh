#!/usr/bin/env bash
# The examples build and run in environment.yml, with its CUDA version replaced
# and any further packages added. The user has no root, and the checkout's name
# has a space and an accent.
#
#   conda.sh VERSION CHAPTER [PACKAGE...]
source tests/shell.sh

command -v micromamba >/dev/null || skip "micromamba is missing"
copy_checkout "$scratch/livre de zoë"
cd "$scratch/livre de zoë"
sed -i "s/cuda-version=.*/cuda-version=$1/" environment.yml
for package in "${@:3}"; do echo "  - $package" >>environment.yml; done

user=(env -u CUDACXX -u CUDA_HOME -u LIBRARY_PATH HOME="$scratch")
if ((UID == 0)); then
  chown -R nobody "$scratch"
  user+=(PATH="$(dirname "$(command -v micromamba)"):/usr/bin:/bin"
    setpriv --reuid nobody --regid nogroup --clear-groups)
fi
"${user[@]}" micromamba create --quiet --yes --prefix "$scratch/env" --file environment.yml
inside() { "${user[@]}" micromamba run --prefix "$scratch/env" "$@"; }
expect 0 "-- CUDA $1" inside make run CHAPTER="$2"
tail -n 1 "$scratch/said"
expect 0 "index.html" inside make api
expect 0 "passes" inside build/tools/typeset sources
