#!/usr/bin/env bash
# Promises that ettin-validate keeps the command-line contract that all the programs share.
set -euo pipefail
program=$1

# expect STATUS PATTERN ARGUMENT...
expect() {
    local output status=0
    output=$("$program" "${@:3}" 2>&1) || status=$?
    ((status == $1)) && grep -Eq -- "$2" <<<"$output" && return
    printf 'with %s: expected status %d and "%s", but got %d and:\n%s\n' \
        "${*:3}" "$1" "$2" "$status" "$output"
    return 1
}

expect 0 '--plugins FILE' --help
expect 0 '^quadtree ' --list
expect 0 '^1 passed, 0 failed' flat --check box --rounds 1
expect 0 '^1 passed, 0 failed' --check=box --rounds=1 flat
expect 0 '^ +octree +quadtree +speed-up' octree --race quadtree

expect 1 'flat.*quadtree' flat --race no-such-rival
expect 1 'flat.*quadtree' no-such-manager
expect 1 'FAILED .*world' flat --world house.scene
expect 1 'need --world' flat --replay <(echo 'set the world')
expect 1 'max_depth' 'quadtree no_such_option=1'
expect 1 'missing\.cfg' flat --plugins missing.cfg
expect 1 'missing\.cfg' --list --plugins missing.cfg
expect 1 'missing\.txt' flat --replay missing.txt
expect 1 ':2: this is not a step' flat --replay <(printf 'update the scene\nmove node 9-3 to 0,0,0 spread 0\n')

expect 2 'name a scene manager'
expect 2 'needs --world' flat --check world-views
expect 2 'one argument too many' flat octree
expect 2 'no option --fast' flat --fast
expect 2 'no option -x' flat -x
expect 2 '--seed takes a value' flat --seed
expect 2 '--list takes no value' --list=all
expect 2 'whole numbers' flat --seed 1.5
expect 2 'from 0 to 4294967295' flat --seed -1
expect 2 'from 1 to' flat --rounds 0
expect 2 'in numbers' flat --timeout nan
expect 2 'one of edits, box' flat --check everything

# A report that cannot be written is a failure.
for arguments in --help --list 'flat --check box --rounds 1'; do
    # shellcheck disable=SC2086 # several words
    message=$("$program" $arguments 2>&1 >/dev/full) && exit 1
    [[ $message == *'standard output'* ]]
done

# Neither it nor its plugins load a library from the working directory.
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
for library in libm.so.6 libjansson.so.4 libwebp.so.7; do echo "not a library" >"$library"; done
"$program" --list >/dev/null 2>messages
cat messages
[[ ! -s messages ]]
