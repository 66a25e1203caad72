#!/usr/bin/env bash
# clang-format, shellcheck and clang-tidy. clang-tidy cannot parse CUDA 13's
# headers, so .cu files rely on nvcc's warnings, which STRICT=1 makes errors.
set -euo pipefail
cd "$(dirname "$0")/.."

find examples include src tests -name build -prune -o \
  \( -name '*.cu' -o -name '*.cuh' -o -name '*.cpp' -o -name '*.hpp' \) -print0 |
  xargs -0 clang-format-19 --dry-run --Werror
find .ci/run examples scripts src tests \( -name run -o -name run_autograder -o -name '*.sh' \) -print0 |
  xargs -0 shellcheck --external-sources
# Each file is parsed alone, so that one which lacks an #include is found.
scripts/configure.sh build/lint -DWARPBOOK_JOIN_SOURCES=OFF
# What the build generates is not linted. Version 22 is the first to pass over
# system headers, which makes it five times as fast.
if ! run-clang-tidy-22 -p build/lint -quiet -j "$(nproc)" '^(?!.*/build/lint/).*\.cpp$' >build/clang-tidy.log 2>&1; then
  grep -v ' warnings generated\.$' build/clang-tidy.log
  exit 1
fi
echo "The linters found nothing."
