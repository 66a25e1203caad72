#!/usr/bin/env bash
# nvml.sh BUILD MOCK: card_status reports what a stand-in for NVML tells it, and
# tells a gauge that is absent from one that has failed.
source tests/shell.sh
ln -s "$2" "$scratch/libnvidia-ml.so.1"
export LD_LIBRARY_PATH=$scratch${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
run=("$1/bin/warpbook" run --on simulator --no-checks)
status=("${run[@]}" "$1/examples/card_status")

expect 0 "Driver: 555.42, for CUDA up to 12.5" "${status[@]}"
for line in "31 W of 70 W" "300 MHz of 1590 MHz for the multiprocessors" \
  "405 MHz of 5001 MHz for the memory" "corrected: 7, not corrected: 1" " 900 "; do
  grep -qF "$line" "$scratch/said" || fail "it did not say: $line"
done

not_supported=3 no_permission=4 is_lost=15
GAUGES=$not_supported expect 0 "Power:  not reported" "${status[@]}"
GAUGES=$no_permission expect 0 "unknown" "${status[@]}"
GAUGES=$is_lost expect 1 "GPU is lost" "${status[@]}"
USED_MIB=255 expect 1 "NVML counts our arrays as used" "${status[@]}"
expect 77 "This NVML has no nvmlDeviceGetUtilizationRates: update the driver" \
  "${run[@]}" "$1/examples/watch_load" -- --size=1
