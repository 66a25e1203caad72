#!/usr/bin/env bash
# The script that narrows Nsight Compute's report loses no word of it, and says
# why there is none.
source tests/shell.sh
report() { PATH=$scratch/bin:$PATH examples/20-watching/report.sh first A,B program --size=1; }

advice=$(echo word{1..20})
fake ncu "echo \"\$*\" >'$scratch/options'; cat <<END
what the program printed
    Section: A
    Duration      us    12.50

    OPT   $advice
          $advice last

    Section: B
END"
expect 0 "Duration      us    12.50" report
[[ $(xargs <"$scratch/said") == "Section: A Duration us 12.50 OPT $advice $advice last Section: B" ]] ||
  fail "the report's words have changed"
if grep '.\{79\}' "$scratch/said"; then fail "a line is too long"; fi
expect 0 "first/ --launch-count 1 --section=A --section=B program --size=1" cat "$scratch/options"

fake ncu 'echo "==WARNING== No kernels were profiled."'
expect 2 "no kernel within a range called first" report
fake ncu 'echo "==ERROR== ERR_NVGPUCTRPERM"; exit 1'
expect 77 "may not read the card's counters" report
fake ncu 'echo "==ERROR== The application returned an error code"; exit 1'
expect 2 "returned an error code" report
