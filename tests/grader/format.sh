#!/bin/bash
# An exercise in a folder of its own: what its description may and may not say,
# and that its proof can fail.
source tests/cli/command.sh
cp -r "$checkout/tests/grader/odd-values" .
description=odd-values/exercise.yaml
cp "$description" right.yaml

# refused WORDS EDIT: the description is refused after that edit by sed.
refused() {
  sed "$2" right.yaml >"$description"
  told 2 "$1" "$warpbook" grade odd-values --file odd-values/solution.cu
}
refused "exercise.yaml:2: this warpbook reads only" 's/version: 1/version: 2/'
refused "exercise.yaml:5: a key here cannot be \`lewel\`" 's/level/lewel/'
refused "exercise.yaml:5: \`level\` must be a number from 1 to 3" 's/level: 1/level: 4/'
refused "exercise.yaml:13: \`n\` must be a number" 's/n: 100/n: many/'
refused "exactly one case" 's/, measured: true//'
refused "exercise.yaml:18: \`finding\` cannot be \`leek\`" 's/finding: leak/finding: leek/'
refused "\`title\` is given twice" 's/^sort:/title: Again\nsort:/'
refused "\`int\` needs a name" 's/int n,/int,/'
refused "the case n=101: n must be even" 's/n: 100/n: 101/'
refused "this is not UTF-8" 's/^title: /title: \xC9t\xE9 /'

# A private exercise with the name of one of the book's is the one that is meant.
cp -r odd-values sum
printf 'Count.\n\x93Odd\x94 values.\n' >sum/task.md
told 2 "sum/task.md:2 is not UTF-8" "$warpbook" exercise prove sum

sed 's/$/\r/' right.yaml >"$description"
mkdir odd-values/mistakes
sed '/cudaFree/d' odd-values/solution.cu >odd-values/mistakes/leaky.cu
sed 's/% 2 == 1/% 2 == 0/' odd-values/solution.cu >odd-values/mistakes/even.cu
told 0 "mistakes/leaky.cu 3.00 of 4 leaky" "$warpbook" exercise prove odd-values
told 1 "a count cannot be negative" \
  "$warpbook" grade odd-values --file odd-values/starter.cu

mv odd-values/solution.cu odd-values/starter.cu
mv odd-values/mistakes/even.cu odd-values/solution.cu
cp odd-values/mistakes/leaky.cu odd-values/mistakes/even.cu
mv odd-values/mistakes/leaky.cu odd-values/mistakes/stray.cu
told 1 "starter.cu: error: it must lose marks" "$warpbook" exercise prove odd-values
also "solution.cu: error: it must get full marks"
also "even.cu: error: its \`when\` does not recognise it"
also "leaky.cu: error: it must compile"
also "it does not list mistakes/stray.cu"
left_nothing_behind
