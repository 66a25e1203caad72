#!/usr/bin/env bash
# endings.sh WARPBOOK PROGRAM: however the host leaves, the persistent kernel
# ends, and no frame is lost if the kernel gives up in a pause.
source tests/shell.sh

for ending in returns:0 pauses:0 pauses-with-blocks:0 throws:3 fails-check:1 \
  is-wrong:1; do
  expect "${ending#*:}" "The kernel has ended." \
    timeout 100 "$1" run --on simulator "$2" -- "${ending%:*}"
  if grep -E '\[(hang|race|missing-sync|use-after-free)' "$scratch/said"; then
    fail "there is a finding if the host ${ending%:*}"
  fi
done
