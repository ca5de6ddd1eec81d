#!/usr/bin/env bash
# Promises that ettin-validate reports each cause once, however many checks it spoils.
# Usage: causes.sh PROGRAM PLUGINS_FILE FAULT CAUSES
set -euo pipefail
output=$("$1" --plugins "$2" "broken fault=$3" --rounds 1) && exit 1
echo "$output"
(($(grep -c ' FAILED ' <<<"$output") == $4))
grep -q 'probably for the same reason' <<<"$output"
