# shellcheck shell=bash
# Every stage starts by sourcing this. It then runs in the repository's root, with a $scratch
# folder that is removed when it ends.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source samples/common/setup.sh

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

export CMAKE_GENERATOR=Ninja CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$(nproc)}
if [[ -z ${ETTIN_TEST_DATA:-} && -d ../shared/data ]]; then
    ETTIN_TEST_DATA=$(realpath ../shared/data)
    export ETTIN_TEST_DATA
fi

# The optimised gcc build that several stages look at.
build_dir=$source_dir/build-ci
export ETTIN_BUILD_DIR=$build_dir

build_strictly() { CC=gcc CFLAGS=-Werror build "$1"; }

fail() {
    echo "$(basename "$0"): $*" >&2
    exit 1
}

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$scratch/output" 2>&1 || {
        cat "$scratch/output" >&2
        fail "this failed: $*"
    }
}

# Files that match the patterns, tracked or new.
files() { git ls-files --cached --others --exclude-standard -- "$@"; }

# extract_blocks LANGUAGE FOLDER FILE: writes each fenced block to FOLDER/<its first line>.LANGUAGE
extract_blocks() {
    mkdir -p "$2"
    awk -v language="$1" -v folder="$2" '
        /^ *```/ && out { close(out); out = ""; next }
        $1 == "```" language { out = sprintf("%s/%04d.%s", folder, NR + 1, language); next }
        out { print > out }' "$3"
}
