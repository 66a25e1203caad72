#!/usr/bin/env bash
# report.sh RANGE SECTIONS PROGRAM [OPTION...]
# Nsight Compute's report on the first launch within an NVTX range, made narrow
# enough for the page. SECTIONS is a list with commas, such as Occupancy.
set -euo pipefail
if ! command -v ncu >/dev/null; then
  echo "Skipped: ncu is not on the PATH." >&2
  exit 77
fi

IFS=, read -ra sections <<<"$2"
if ! report=$(ncu --nvtx --nvtx-include "$1/" --launch-count 1 \
  "${sections[@]/#/--section=}" "${@:3}"); then
  echo "$report" >&2
  [[ $report == *ERR_NVGPUCTRPERM* ]] || exit 2
  echo "Skipped: this user may not read the card's counters." >&2
  exit 77
fi
if [[ $report != *Section:* ]]; then
  echo "The program launches no kernel within a range called $1." >&2
  exit 2
fi

# The tables stay as they are. Advice, which follows a word in capitals, is
# broken into shorter lines.
sed -n '/Section:/,$ s/^    //p' <<<"$report" | awk '
  function flush() { if (line != "") print line; line = "" }
  function add(first,   i) {
    for (i = first; i <= NF; ++i) {
      if (length(line " " $i) > 78) { flush(); line = "    " }
      line = line " " $i
    }
  }
  /^(OPT|INF|WRN) / { flush(); print ""; line = $1 " "; add(2); next }
  /^ / && line != "" { add(1); next }
  /^Section:/ && NR > 1 { flush(); print "" }
  NF > 0 { flush(); print }
  END { flush() }'
