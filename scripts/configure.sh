#!/usr/bin/env bash
# Configures build/, or another folder, with the Makefile's settings: ARCH, CXX
# and STRICT.
#
#   scripts/configure.sh [FOLDER [CMAKE-OPTION...]]
set -euo pipefail
cd "$(dirname "$0")/.."
build=${1:-build}
nvcc=$(scripts/find-nvcc.sh)
compiler=$(command -v "${CXX:-g++}")

# CMake cannot change its compilers, or follow a checkout that has moved.
identity=$(pwd && echo "$nvcc $compiler" && "$nvcc" --version && "$compiler" --version)
fresh=()
[[ $(cat "$build/identity.txt" 2>/dev/null) == "$identity" ]] || fresh=(--fresh)

mkdir -p "$build"
cmake --preset default -B "$build" "${fresh[@]}" "${@:2}" \
  -DCMAKE_CUDA_COMPILER="$nvcc" -DCMAKE_CXX_COMPILER="$compiler" \
  -DWARPBOOK_CARDS="${ARCH:-}" -DWARPBOOK_STRICT="${STRICT:-0}" \
  >"$build/configure.log"
echo "$identity" >"$build/identity.txt"
grep '^-- CUDA ' "$build/configure.log"
