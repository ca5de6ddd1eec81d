#!/usr/bin/env bash
# Promises that the bundled plugins are found when the library is reached through a symbolic link.
# Usage: through_a_link.sh LIBRARY PROGRAM
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
ln -s "$1" "$folder"
export LD_LIBRARY_PATH=$folder
[[ $(ldd "$2") == *"$folder/"* ]] || { echo "the program does not use the link" && exit 1; }
"$2"
