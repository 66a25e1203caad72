#!/usr/bin/env bash
# What cannot run is told why, and what to do about it.
source tests/cli/command.sh

echo '__global__ void nothing() {} int main() { nothing<<<1, 1>>>(); }' >a.cu
printf '\xff\xfei\0n\0t\0' >wide.cu
touch notes.txt
expect 0 "doctor" "$warpbook" --help
expect 0 "--devices" "$warpbook" run --help
expect 2 "subcommand" "$warpbook"
expect 2 "target" "$warpbook" run
expect 2 "simulator" "$warpbook" run --on cpu a.cu
expect 2 "no option --reprot" simulate a.cu --reprot
expect 2 "--devices" simulate --devices 0 a.cu
expect 2 "--memory" simulate --memory lots a.cu
expect 2 "--memory" simulate --memory 12 a.cu
expect 2 "do not go with --on gpu" "$warpbook" run --on gpu --devices 2 a.cu
expect 2 "--budget" simulate --budget 0 a.cu
expect 2 "--total-budget" simulate --total-budget -5 a.cu
expect 2 "do not go with --on gpu" "$warpbook" run --on gpu --budget 9 a.cu
expect 2 "there is no file b.cu" simulate b.cu
expect 2 'no file or example "vector_ad"' simulate vector_ad
expect 2 "neither a .cu file nor a program" simulate notes.txt
expect 2 "arguments after --" simulate a.cu 100
expect 2 "arguments after --" simulate vector_add -n
expect 2 "save it as UTF-8" simulate wide.cu
expect 2 "cannot write the report" simulate --report no/such.json a.cu
expect 2 "would overwrite a.cu" simulate --report ./a.cu a.cu
echo "int kept;" | tee kept.CUH >table.def
ln -s kept.CUH link.html
expect 2 "would overwrite a.cu" simulate --html a.cu a.cu
expect 2 "needs a name of its own" simulate --html new.cu a.cu
expect 2 "needs a name of its own" simulate --report kept.CUH a.cu
expect 2 "needs a name of its own" simulate --html link.html a.cu
expect 2 "which is no web page" simulate --html table.def a.cu
expect 2 "need a file each" simulate --html same --report ./same a.cu
[[ -s kept.CUH && -s table.def ]] || fail "a source was emptied"
printf '\177ELF\2 damaged' >damaged
chmod +x damaged
expect 2 "cannot start ./damaged" simulate damaged

"$CUDACXX" -ccbin "$CXX" -gencode arch=compute_80,code=sm_80 a.cu -o plain
told 1 "add \`-cudart shared\`" simulate --report report.json plain
also "add \`-gencode arch=compute_80,code=compute_80\`"
reported unsupported findings 0 kind
reported 1 exit_code
told 1 "-cudart shared" simulate --quiet plain
echo 'int main() { return 4; }' >HOST.CPP
expect 4 "running on" simulate HOST.CPP
echo 'int helper() { return 4; }' >part.cpp
expect 2 "It needs a \`main\`" simulate part.cpp
printf 'int caf\xe9;\n' >accent.cpp
expect 2 "accent, save it as UTF-8" simulate accent.cpp

# library SONAME FUNCTION [MAP]: makes that library, and `caller` that needs it.
library() {
  echo "extern \"C\" int $2() { return 5; }" |
    "$CXX" -x c++ - -shared -fPIC -Wl,-soname,"$1" "${@:3}" -o "$1"
  echo "extern \"C\" int $2(); int main() { return $2(); }" |
    "$CXX" -x c++ - -x none "./$1" -Wl,-rpath,"\$ORIGIN" -o caller
}
library libcufft.so.99 cufftPlan1d
told 1 "calls cufftPlan1d, and the simulator does not have cuFFT" simulate caller
echo 'int main() { return 6; }' |
  "$CXX" -x c++ - -x none -Wl,--no-as-needed,-rpath,"\$ORIGIN" ./libcufft.so.99 -o idle
expect 6 "running on" simulate idle
rm libcufft.so.99
told 1 "does not have cuFFT" simulate caller
told 1 "needs libcufft.so.99, which was not found" simulate idle

library libcudart.so.11.0 cudaFree
told 1 "stands in for CUDA 12 and 13 only" simulate caller
echo 'libcudart.so.13 { global: *; };' >versions
library libcudart.so.13 cudaOfTheFuture -Wl,--version-script=versions
told 1 "calls cudaOfTheFuture, which the simulator does not have" simulate caller
left_nothing_behind
