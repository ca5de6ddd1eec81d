# shellcheck shell=bash
# What samples/run, tests/run and CI share: installing packages, and building. All output goes to
# standard error, and the caller's directory is kept.

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build_dir=${ETTIN_BUILD_DIR:-$source_dir/build}

build_packages=(
    cmake g++ gcc libc6-dev ninja-build pkgconf python3-glad
    libassimp-dev libcglm-dev libcmocka-dev libexpat1-dev libjansson-dev libmeshoptimizer-dev
    libpthreadpool-dev libsdl2-dev libstb-dev libtiff-dev libwebp-dev libzip-dev
    fonts-dejavu-core libdraco-dev libegl1 libgl1 libgl1-mesa-dri
)
# shellcheck disable=SC2034 # for the scripts that source this
test_packages=(assimp-testmodels locales python3)

apt_get() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -o DPkg::Lock::Timeout=300 --yes --quiet "$@" </dev/null
}

# Without apt, or the right to use it, the build may still find all it needs; so this goes on.
install_packages() {
    local package missing=()
    for package; do
        [[ $(dpkg-query --show --showformat '${db:Status-Status} ' "$package" 2>/dev/null) == \
            installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    if command -v apt-get >/dev/null; then
        echo "ettin: installing ${missing[*]}"
        apt_get update || echo "ettin: some package lists are out of date"
        apt_get install --no-install-recommends "${missing[@]}" && return
    fi
    echo "ettin: install these Debian packages, or their equivalents here: ${missing[*]}"
} >&2

# Builds one target.
build() {
    install_packages "${build_packages[@]}"
    if [[ ! -f $build_dir/build.ninja && ! -f $build_dir/Makefile ]]; then
        CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja} cmake -S "$source_dir" -B "$build_dir"
    fi
    cmake --build "$build_dir" --parallel "$(nproc)" --target "$1"
} >&2
