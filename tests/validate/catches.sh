#!/usr/bin/env bash
# Promises that ettin-validate catches a fault, and prints a few steps that show it again.
# Usage: catches.sh PROGRAM PLUGINS_FILE MANAGER FAULT CHECK PATTERN [OPTION]...
set -euo pipefail
validate=("$1" --plugins "$2")
manager=$3 fault=$4 check=$5 pattern=$6
shift 6
validate+=("$@")

status=0
output=$("${validate[@]}" "$manager fault=$fault" --check "$check") || status=$?
echo "$output"
((status == 1))
tr -d '\n' <<<"$output" | grep -Eq "^$check +FAILED +.*($pattern)"
grep -q -- "--seed [0-9]" <<<"$output"

steps=$(sed -n 's/^    //p' <<<"$output")
# A race shrinks only by luck, and a replay has no time limit.
[[ $fault == shares_its_walk ]] || (($(wc -l <<<"$steps") <= 6))
"${validate[@]}" "$manager fault=none" --replay /dev/stdin <<<"$steps"
[[ $fault != shares_its_walk && $fault != hangs ]] || exit 0
status=0
"${validate[@]}" "$manager fault=$fault" --replay /dev/stdin <<<"$steps" || status=$?
echo "the replay ended with status $status"
[[ $status == 1 || ($status -gt 128 && $output == *crashed*) ]]
