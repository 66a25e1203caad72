#!/usr/bin/env bash
# ranges.sh BUILD LISTENER: a tool hears the ranges that the chapter describes.
source tests/shell.sh

batch="prepare()upload()compute()download()"
early="upload()compute()prepare()download()"
last="upload()compute()download()"
NVTX_INJECTION64_PATH=$2 expect 0 "plain($batch$batch$batch)ahead(prepare()$early$early$last)" \
  "$1/bin/warpbook" run --on simulator --no-checks "$1/examples/named_ranges"
