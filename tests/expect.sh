#!/usr/bin/env bash
# Promises that a command ends with this status and prints this. CTest can check only one of them.
# Usage: expect.sh STATUS PATTERN COMMAND...
status=0
output=$("${@:3}" 2>&1) || status=$?
((status == $1)) && [[ $output =~ $2 ]] && exit
printf '%s: expected status %d and "%s", but got %d and:\n%s\n' "${*:3}" "$1" "$2" "$status" "$output"
exit 1
