#!/usr/bin/env bash
# Grades a class from Canvas under bubblewrap, is killed, goes on and regrades.
source tests/classroom/kit.sh
need_bubblewrap

start_homework
cat >roster.csv <<END
Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (77)
    Points Possible,,,,,50.00
"Right, Zoë",101,S1,right,A,
"Overrun, Student",102,S2,overrun,A,
=1+1,103,S3,includer,A,
"Embedder, Student",104,S4,embedder,A,
"Absent, Student",105,S5,absent,A,
END
mkdir download
cp twice/solution.cu download/rightzoë_LATE_101_9002_twice-1.cu
cp twice/starter.cu download/rightzoë_LATE_101_9001_twice.cu
cp twice/mistakes/overrun.cu download/overrunstudent_102_9003_homework.cu
# Outside the sandbox, each of these two would compile.
echo "#include \"$PWD/twice/solution.cu\"" >download/11_103_9004_twice.cu
cp twice/solution.cu "$scratch/classmate.cu"
echo "asm(\".incbin \\\"$scratch/classmate.cu\\\"\");" |
  cat twice/starter.cu - >download/embedderstudent_104_9005_twice.cu
touch download/leaver_999_9006_twice.cu
(cd download && zip -q ../submissions.zip ./*)
grade=("$warpbook" class grade homework.yaml submissions.zip --roster roster.csv)
marks=homework-marks

fake bwrap 'echo "bwrap: no namespaces" >&2; exit 1'
PATH=$scratch/bin:$PATH expect 2 "there is no sandbox here" "${grade[@]}"
also "--no-sandbox"
expect 2 "holds something other than marks" "${grade[@]}" --out twice

"${grade[@]}" --jobs 1 >first.log 2>&1 &
first=$!
eventually grep -qF "[1/4] 101 twice: 50" first.log
kill -KILL "$first"
wait "$first" 2>/dev/null || true

expect 0 "Homework 1: 5 students" "${grade[@]}"
never "101 twice"
also "1 overrun: The threads past element"
also "2 does-not-compile"
also "missing 105 (Absent, Student): twice: nothing was handed in"
also "misnamed 102"
also "doubled 101"
also "unmatched leaver_999_9006_twice.cu"
has $marks/gradebook.csv '"Right, Zoë",101,S1,right,A,50,,50,late,'
has $marks/gradebook.csv "'=1+1,103,S3,includer,A,0,,0,,"
has $marks/gradebook.csv "105,S5,absent,A,,,,,missing"
has $marks/canvas.csv "Section,Homework 1 (77)"
has $marks/feedback/102.txt "must do nothing"
has $marks/feedback/103.txt "No such file"
has $marks/feedback/104.txt "classmate.cu"
! grep -r -e 7919 -e 86420975 $marks/feedback || fail "feedback gives the hidden data away"

# An adjustment, a corrected file, and an edit in the wrong place.
echo 'S1,-5,late' >>$marks/adjustments.csv
mkdir -p $marks/corrections/103
cp twice/solution.cu $marks/corrections/103/twice.cu
echo "a remark" >>$marks/gradebook.csv
expect 0 "1 to grade, 3 graded before" "$warpbook" class regrade $marks 103
also "103 (=1+1): twice: 0 -> 50"
also "101 (Right, Zoë): Total: 50 -> 45"
has $marks/gradebook.edited-1.csv "a remark"
expect 2 "is nobody in this class" "$warpbook" class regrade $marks 999

rm -r $marks/corrections download/{overrun,embedder}* submissions.zip
(cd download && zip -q ../submissions.zip ./*)
expect 0 "2 to grade, 0 graded before" "$warpbook" class regrade $marks
also "103 (=1+1): twice: 50 -> 0"
also "104 (Embedder, Student): Total: 0 -> no mark"
has $marks/canvas.csv "101,S1,right,A,45"

# A weight changes no grade.
sed -i 's/weight: 50/weight: 25/' homework.yaml
expect 0 "0 to grade" "${grade[@]}"
also "101 (Right, Zoë): twice: 50 -> 25"
expect 0 "No mark has changed" "${grade[@]}"
never "it is not read"
never "no such assignment"

# Two slips that would otherwise pass in silence.
touch $marks/adjustments.xlsx
sed -i 's/Homework 1/Homework #1/' homework.yaml
expect 0 "adjustments.xlsx: it is not read" "${grade[@]}"
also 'the title "Homework": the roster has no such assignment'

echo '101,five,' >>$marks/adjustments.csv
expect 2 "adjustments.csv:3: \"five\" is not a number" "${grade[@]}"
sed -i 's/"version": 1/"version": 2/' $marks/state/class.json
expect 2 "has format 2" "${grade[@]}"
