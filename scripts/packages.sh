# shellcheck shell=bash
# Sourced by the other scripts: the Debian packages that each job needs, and a way to install the missing ones.

# shellcheck disable=SC2034
{
    build_packages=(gcc libc6-dev cmake ninja-build pkg-config libsdl2-dev libexpat1-dev libjansson-dev zlib1g-dev
        libzstd-dev libpng-dev libjpeg-dev libgif-dev libsndfile1-dev libfreetype-dev lua5.4 liblua5.4-dev)
    test_packages=(parallel bsdutils libcmocka-dev fonts-dejavu-core jq xvfb xauth xdotool imagemagick valgrind locales
        librsvg2-bin g++ groff-base lua-check)
    browser_packages=(chromium)
    corpus_packages=(tiled python3) # for the pictures of other people's maps, where a copy lies beside the project
    lint_packages=(git clang clang-format clang-tidy libclang-rt-dev shellcheck lua-check)
    wasm_packages=(clang lld llvm wasi-libc libclang-rt-dev-wasm32 nodejs)
    m7_packages=(gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm)
    distribution_packages=(git make dpkg-dev file gcc-mingw-w64-x86-64-win32)
    rock_packages=(luarocks make luajit liblua5.1-0-dev love xvfb xauth libgl1 libgl1-mesa-dri)
    bench_packages=(valgrind libchipmunk-dev libpixman-1-dev libtcod-dev libcairo2-dev)
    fuzz_packages=(clang libclang-rt-dev libstdc++-12-dev libcmocka-dev fonts-dejavu-core)
}

install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt. If the build fails, install your system's versions of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) != *"ok installed"* ]]; then
            missing+=("$package")
        fi
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" != 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# The JavaScript tools of package.json.
install_node_modules() {
    install_packages nodejs
    command -v npm >/dev/null || install_packages npm # some builds of Node bring their own
    [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
}
