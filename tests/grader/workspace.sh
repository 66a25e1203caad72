#!/bin/bash
# The student's loop, from init to reset, with an installed copy.
source tests/cli/command.sh
cmake --install "$build" --prefix "$scratch/the copy" >/dev/null
warpbook="$scratch/the copy/bin/warpbook"
exercise=$checkout/exercises/01-first-kernel/vector-add
grade() { "$warpbook" grade --no-timing "$@"; }

told 2 "in no workspace" "$warpbook" watch
told 0 "transpose" "$warpbook" list
told 0 "--step 2" "$warpbook" hint vector-add
told 2 "The book has: " grade vector-sum
told 2 "there is no file" grade sum --report report.json
reported 0.0 score

# How a file was saved makes no difference, and a report can be had again.
{ printf '\xef\xbb\xbf// Zo\xeb\n'; cat "$exercise/mistakes/rounded-down.cu"; } |
  sed 's/$/\r/' >"my \$1 try.CU"
attempt=(Vector_Add --file "my \$1 try.CU")
told 1 "Likely mistake (rounded-down)" grade "${attempt[@]}" --seed 7 --report report.json
also "The smallest case that fails is one element"
reported 7 extra_data seed
reported visible tests 0 visibility
told 1 "" grade "${attempt[@]}" --seed 7 --report again.json
cmp report.json again.json
told 2 "would overwrite" grade "${attempt[@]}" --report "my \$1 try.CU"
for work in Sum.CU kept.cuh; do
  told 2 "a name of its own" grade "${attempt[@]}" --report $work
done
iconv -t UTF-16 "$exercise/solution.cu" >Vector_Add.cu
told 1 "Vector_Add.cu is UTF-16 or not text: save it as UTF-8" grade Vector_Add.cu
printf 'const char* word = "caf\xe9";\n' >accent.cu
told 1 "an accent that is not UTF-8" grade vector-add --file accent.cu
printf '\xc2\xa0int indented;\n' >pasted.cu
told 1 "unbreakable spaces" grade vector-add --file pasted.cu

mkdir course
echo "// mine" >course/sum.cu
told 0 "is kept" "$warpbook" init course
cd course || exit
[[ $(<sum.cu) == "// mine" ]] || fail "init overwrote a file"
grep -q "^// .*Do not use" vector-add.cu || fail "the starter lacks its rules"
told 0 "0 of " "$warpbook" list
told 0 "Hint 1 of 3 for vector-add" "$warpbook" hint
told 0 "Hint 2 of 3" "$warpbook" hint

"$warpbook" watch --no-timing >"$scratch/watched" &
watcher=$!
eventually grep -q "Waiting for you to save vector-add.cu" "$scratch/watched"
"$warpbook" solution vector-add >saving
mv saving vector-add.cu
eventually grep -q "Grading outer-product.cu" "$scratch/watched"
kill -TERM "$watcher"
wait "$watcher" || true
left_nothing_behind
told 0 "vector-add write the kernel 1 done" "$warpbook" list

# What a kill in mid-write leaves.
echo '{"version": 1, "exerc' | tee .warpbook/progress.draft >.warpbook/progress.draft.new
told 0 "1 of " "$warpbook" list
echo "// more" >>vector-add.cu
told 0 "changed" "$warpbook" list

cp vector-add.cu "$scratch/first"
told 0 "saved/vector-add-1.cu" "$warpbook" reset vector-add
echo "// again" >>vector-add.cu
told 0 "saved/vector-add-2.cu" "$warpbook" reset vector-add
cmp saved/vector-add-1.cu "$scratch/first"
grep -q "Launch .add. with enough threads" vector-add.cu || fail "it was not reset"

echo '{"version": 2}' >.warpbook/progress.json
told 2 "from a newer warpbook" "$warpbook" list
echo '{"vers' >.warpbook/progress.json
told 2 "is damaged" "$warpbook" list
