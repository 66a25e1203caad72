#!/usr/bin/env bash
# The committed tree on a new Debian, in a folder whose name has a space and an
# accent: `make run`, and with `test` also `make test`.
#
#   bare_machine.sh RELEASE [test]
source tests/shell.sh

((UID == 0)) || skip "making a bare machine takes root"
command -v debootstrap >/dev/null || skip "debootstrap is missing"
[[ -e .git ]] || skip "this is no clone, so it cannot be cloned"
root=$scratch/root
inside=(scripts/bare-machine.sh "$1" "$root")

expect 0 "Installing NVIDIA's toolkit from PyPI" "${inside[@]}" make run
grep -q " 0 failed" "$scratch/said" || fail "the examples were not reached"
[[ ! -e $root/usr/bin/latexmk ]] || fail "running examples installed TeX"

if [[ ${2:-} == test ]]; then
  expect 0 "100% tests passed" "${inside[@]}" make test
else
  # Now nothing more is needed, not even for cuBLAS.
  rm "$root/usr/bin/apt-get" "$root/usr/bin/python3"
  expect 0 " 0 failed" "${inside[@]}" make run CHAPTER=6
fi
