#!/usr/bin/env bash
# A private exercise, the assignment file, the handout and the autograder's zip.
source tests/classroom/kit.sh

start_homework
expect 0 "solution.cu" "$warpbook" exercise prove twice
expect 2 "is there already" "$warpbook" exercise new twice
expect 2 "cannot name an exercise" "$warpbook" exercise new "My exercise"

# A folder comes before the book's exercise of the same name.
cp -r twice transpose
sed -i 's/^level: .*/level: 9/' transpose/exercise.yaml
expect 2 "\`level\` must be a number from 1 to 3" "$warpbook" exercise prove transpose

# refused SED WORDS: after that edit the assignment is refused with those words.
refused() {
  sed "$1" homework.yaml >edited.yaml
  expect 2 "$2" "$warpbook" assignment check edited.yaml
}
refused 's/version: 1/version: 2/' "edited.yaml:1: this Warpbook reads version 1"
refused 's/86420975/-1/' "edited.yaml:3: \`seed\` must be a whole number"
refused '/seed/d' "\`seed\` is missing"
refused 's/twice/thrice/' "edited.yaml:5: \`thrice\` is neither"
refused 's/weight/worth/' "edited.yaml:6:"
refused 's/50/fifty/' "edited.yaml:6: \`weight\` must be a number"
refused 's/50/0/' "no exercise with a weight above 0"
refused 's/{n:/{m:/' "edited.yaml:8: a case of twice has no \`m\`"
refused 's/7919/-4/' "edited.yaml:8: "
also "n must not be negative"
refused 's/7919}/7919}\n  - {name: twice, weight: 1}/' "edited.yaml:9: \`twice\` is listed twice"
refused 's/    weight/\tweight/' "edited.yaml:6:"
also "indent with spaces"
refused 's/Homework/Cours d\xE9t\xE9/' "edited.yaml:2: this is not UTF-8"
refused "s/50/$(printf '[%.0s' {1..2001})$(printf ']%.0s' {1..2001})/" "nested too deeply"
{ cat homework.yaml; head -c 256K /dev/zero | tr '\0' '\n'; } >large.yaml
expect 2 "over the limit of 256 KiB" "$warpbook" assignment check large.yaml

# As Notepad saves it, with one of the book's exercises too.
printf '  - {name: vector-add, weight: 12.5}\n' | cat homework.yaml - |
  sed '1s/^/\xEF\xBB\xBF/; s/$/\r/' >both.yaml
expect 0 "both-handout.zip" "$warpbook" assignment handout both.yaml
expect 2 "is there already" "$warpbook" assignment handout both.yaml
unzip -q both-handout.zip
has both-handout/README.md "vector-add.cu: Add two vectors (12.5 points)"
has both-handout/twice.cu "Write a kernel above"
if grep -r -e 86420975 -e 7919 -e double_each both-handout ||
  [[ -n $(find both-handout -name solution.cu -o -name mistakes) ]]; then
  fail "the handout gives something away"
fi
(cd both-handout && expect 0 "vector-add" "$warpbook" list)

expect 2 "is no autograder" "$warpbook" assignment gradescope homework.yaml --out both-handout.zip
expect 0 "give the autograder 50 points" "$warpbook" assignment gradescope homework.yaml
unzip -q homework-autograder.zip -d source
[[ -x source/setup.sh && -x source/run_autograder && -f source/warpbook/Makefile ]] ||
  fail "the zip lacks what Gradescope starts"

# What run_autograder starts, with a file that is wrong for the hidden size
# alone, and that prints it. Root would run it as a user who may not be able to
# reach this build.
if ((UID == 0)) && ! setpriv --reuid=60598 --regid=60598 --clear-groups test -x "$warpbook"; then
  skip "other users cannot read the build folder"
fi
chmod 755 "$scratch"
mkdir -p submission/folder
sed '1i #include <cstdio>
  s/if (n > 0)/if (n == 7919) printf("size %d", n); else &/' twice/solution.cu >submission/folder/Twice.cu
expect 1 "twice: misnamed" "$warpbook" assignment autograde source submission results.json
holds() { jq -e "$1" results.json >/dev/null || fail "not $1 in: $(cat results.json)"; }
holds '.score > 0 and .score < 50'
holds '([.tests[].max_score] | add - 50 | fabs) < 0.01'
holds '([.tests[].score] | add) - .score | fabs < 0.01'
holds '[.tests[] | select(.status == "failed") | .visibility] | index("after_published")'
holds '[.output, .tests[].name, .tests[].output] | join(" ") | test("7919|86420975") | not'
holds '.output | contains("folder/Twice.cu was graded as twice.cu")'

rm -r submission/folder
expect 1 "twice: missing" "$warpbook" assignment autograde source submission results.json
holds '.score == 0 and .tests[0].max_score == 50 and (.output | contains("missing"))'
left_nothing_behind
