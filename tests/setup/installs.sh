#!/usr/bin/env bash
# Set-up installs what is missing and nothing else, on a machine made of fakes.
source tests/shell.sh

copy_checkout "$scratch/checkout"
mkdir "$scratch/bin"
for tool in bash cat cp dirname env grep head ln mkdir mv rm sed sort true; do
  ln -s "$(type -P "$tool")" "$scratch/bin/"
done
setup() {
  env -i PATH="$scratch/bin" CUDA_HOME=/nowhere CHAPTER="${CHAPTER:-}" \
    "$scratch/checkout/scripts/setup.sh" "$@"
}
fake make :
fake cmake 'echo cmake version 3.25.1'
fake nvcc 'echo "release 12.4, V12.4"'
fake g++ 'cat >/dev/null'
fake id 'echo 0'

expect 1 "This system has no apt, so use conda" setup run

fake apt-get "echo \"apt: \$*\""
expect 0 "Missing: ninja-build" setup run
grep -q -- "--no-install-recommends ninja-build$" "$scratch/said" ||
  fail "only ninja-build was missing for running the examples"

fake id 'echo 1000'
expect 1 "takes root, which you do not have, so use conda" setup run
fake sudo 'echo sudo; "$@"'
expect 0 "sudo" setup run

fake ninja :
[[ -z $(setup run) ]] || fail "nothing was missing, but set-up spoke"
expect 0 "texlive-luatex" setup book

fake g++ '! { cat; echo "$*"; } | grep -q -e zstd -e openblas'
[[ -z $(setup run) ]] || fail "running on a GPU asked for what the simulator needs"
expect 0 "--no-install-recommends libzstd-dev libopenblas-dev" setup simulator

fake g++ '! grep -q png.h'
[[ -z $(setup run) ]] || fail "chapter 1 asked for what the pictures need"
for chapter in 13 all 5,heat_map; do
  CHAPTER=$chapter expect 0 "--no-install-recommends libpng-dev" setup run
done
expect 0 "libpng-dev" setup test
CHAPTER=19-many-gpus expect 0 "--no-install-recommends libopenmpi-dev openmpi-bin" setup run
[[ -z $(CHAPTER=1,9,130 setup run) ]] || fail "a chapter was taken for another"
fake sudo 'exit 1'
CHAPTER=13 expect 0 "Going on without libpng-dev" setup run

# What a toolkit lacks for chapter 20 is fetched once, in the toolkit's version.
fake g++ 'cat >/dev/null'
[[ -z $(CHAPTER=20 setup run) ]] || fail "the toolkit was whole, but set-up spoke"
fake nvcc 'case "$*" in *nvml.h* | *cupti.h*) exit 1 ;; esac; echo "release 12.4, V12.4"'
fake python3 'case "$*" in *install*) exit 1 ;; esac'
CHAPTER=20 expect 0 "Going on without them" setup run
# shellcheck disable=SC2016  # The fake expands them.
fake python3 '[ "$3" = install ] || exit 0; echo "pip: $9"; wheels=$8/nvidia
  mkdir -p $wheels/nvml_dev/include $wheels/cuda_cupti/include $wheels/cuda_cupti/lib
  : >$wheels/nvml_dev/include/nvml.h; : >$wheels/cuda_cupti/include/cupti.h
  : >$wheels/cuda_cupti/lib/libcupti.so.12'
[[ -z $(setup run) ]] || fail "chapter 1 asked for NVML"
CHAPTER=20 expect 0 "pip: cuda-toolkit[nvml,cupti]==12.4.*" setup run
[[ -e $scratch/checkout/.toolkit/extras-12.4/lib/libcupti.so ]] || fail "CUPTI cannot be linked"
[[ -z $(CHAPTER=20 setup run) ]] || fail "NVML and CUPTI were fetched again"
fake g++ '! grep -q EGL'
CHAPTER=opengl_buffer expect 0 "Going on without libegl-dev" setup run

fake nvcc 'echo "release 11.5, V11.5"'
fake python3 'case "$*" in *install*) exit 1 ;; esac'
expect 1 "PyPI could not be reached" setup run
[[ ! -e $scratch/checkout/.toolkit/cuda ]] || fail "half a toolkit was left"
