#!/usr/bin/env bash
# Installs NVIDIA's toolkit, or Kitware's CMake, from PyPI into .toolkit/. The
# folder gets its name only when it is whole, so a broken download is harmless.
#
#   scripts/install-wheels.sh cuda|whole-cuda|cmake
#   scripts/install-wheels.sh extras VERSION PARTS   such as 12.4 nvml,cupti
set -euo pipefail
cd "$(dirname "$0")/.."
draft=".toolkit/$1.draft"
trap 'rm -rf "$draft"' EXIT

download() {
  rm -rf "$draft"
  python3 -m pip install --disable-pip-version-check --no-compile \
    --only-binary=:all: --target "$draft" "$@" && return
  echo "PyPI could not be reached, or the disk is full: mend that and try again," \
    "or use environment.yml (see docs/setup.md)." >&2
  exit 1
}

# The wheels lack the links through which nvcc and the linker find libraries.
link_libraries() {
  local library
  for library in "$1"/*.so.*; do
    [[ ! -e $library ]] || ln -sf "${library##*/}" "${library%.so.*}.so"
  done
}

case $1 in
  cmake)
    download 'cmake==3.31.*'
    rm -rf .toolkit/cmake
    mv "$draft" .toolkit/cmake
    ;;
  cuda | whole-cuda)
    parts=nvcc,crt,nvvm,cudart,cccl,cublas,curand,nvml,nvtx,cupti,profiler
    toolkit="$draft/nvidia/cu13"
    if [[ $1 == cuda ]]; then
      download "cuda-toolkit[$parts]==13.2.*"
    else
      download "cuda-toolkit[$parts,nvrtc,cusolver]==13.2.*" 'nvidia-nccl-cu13==2.29.*'
      cp -rl "$draft"/nvidia/nccl/{include,lib} "$toolkit"
    fi
    ln -s lib "$toolkit/lib64"
    link_libraries "$toolkit/lib"
    rm -rf .toolkit/cuda
    mv "$toolkit" .toolkit/cuda
    ;;
  extras)
    # What a toolkit of that version came without. CUDA 12 has a folder for each
    # part, and CUDA 13 one for all.
    download "cuda-toolkit[$3]==$2.*"
    mkdir "$draft/merged"
    for part in "$draft"/nvidia/*/; do cp -rf "$part." "$draft/merged"; done
    link_libraries "$draft/merged/lib"
    rm -rf ".toolkit/extras-$2"
    mv "$draft/merged" ".toolkit/extras-$2"
    ;;
  *)
    echo "Usage: $0 cuda|whole-cuda|cmake, or $0 extras VERSION PARTS" >&2
    exit 2
    ;;
esac
