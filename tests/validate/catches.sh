#!/usr/bin/env bash
# Promises that ettin-validate catches a fault, and prints a few steps that show it again.
# Usage: catches.sh PROGRAM PLUGINS_FILE FAULT CHECK PATTERN [OPTION]...
set -euo pipefail
validate=("$1" --plugins "$2")
fault=$3 check=$4 pattern=$5
shift 5

status=0
output=$("${validate[@]}" "broken fault=$fault" --check "$check" "$@") || status=$?
echo "$output"
((status == 1))
grep -Eq "^$check +FAILED +.*($pattern)" <<<"$output"
grep -q -- "--seed [0-9]" <<<"$output"

steps=$(sed -n 's/^    //p' <<<"$output")
# A race shrinks only by luck, and a replay has no time limit.
[[ $fault == shares_its_walk ]] || (($(wc -l <<<"$steps") <= 6))
"${validate[@]}" "broken fault=none" --replay /dev/stdin <<<"$steps"
[[ $fault == shares_its_walk || $fault == hangs ]] ||
    ! "${validate[@]}" "broken fault=$fault" --replay /dev/stdin <<<"$steps"
