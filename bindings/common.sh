# shellcheck shell=bash
# What `check` and `measure` share. Both run in this folder.

target=$(realpath --canonicalize-missing "${CARGO_TARGET_DIR:-target}")
bindings=$PWD reference=$target/reference tools=${FORECASE_TOOLS:-$target/tools}
export CARGO_TARGET_DIR=$target PYO3_BUILD_EXTENSION_MODULE=1 PYO3_NO_PYTHON=1 FORECASE_REFERENCE=$reference

# Always built together, so that one build of the core serves them all.
native=(--locked -p forecase-c -p forecase-python -p forecase-reference -p forecase-timing)
mcs=(mcs -nologo -warn:4 -warnaserror -optimize)

# Installs the Debian packages that are missing.
need() {
    local missing=() package root=()
    for package; do
        dpkg-query --show --showformat='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || root=(sudo)
    local apt=("${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o Acquire::Retries=3 -o DPkg::Lock::Timeout=300)
    "${apt[@]}" update
    "${apt[@]}" install --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs packages from conda-forge in a folder of their own. Fails, and prints nothing, without micromamba.
conda_install() {
    local folder=$1
    shift
    [ "$(cat "$folder/installed" 2>/dev/null)" != "$*" ] || return 0
    command -v micromamba >/dev/null || return 1
    micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@" >&2 || exit
    echo "$*" >"$folder/installed"
}

need_dotnet() {
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    ! dotnet --list-sdks 2>/dev/null | grep -q '^8\.' || return 0
    if ! conda_install "$tools/dotnet" dotnet-sdk=8; then
        echo "This needs the .NET 8 SDK, which Debian lacks. Put dotnet on the PATH, or micromamba to install it." >&2
        exit 1
    fi
    export DOTNET_ROOT=$tools/dotnet/lib/dotnet
    PATH=$DOTNET_ROOT:$PATH
}

# Changes to the oldest Rust that is supported, with the standard library for WebAssembly and for ARM64.
need_cross_rust() {
    local version targets=(wasm32-unknown-unknown aarch64-unknown-linux-gnu)
    version=$(sed --quiet 's/^rust-version = "\(.*\)"/\1/p' "$bindings/../Cargo.toml")
    if conda_install "$tools/rust" "rust=$version" "${targets[@]/#/rust-std-}"; then
        PATH=$tools/rust/bin:$PATH
    elif rustup toolchain install "$version" --no-self-update --profile minimal "${targets[@]/#/--target=}" >&2; then
        export RUSTUP_TOOLCHAIN=$version
    else
        echo "This needs Rust $version for ${targets[*]}. Put rustup or micromamba on the PATH to install it." >&2
        exit 1
    fi
    unset RUSTC_WORKSPACE_WRAPPER
    export CARGO_TARGET_DIR=$target/cross
}

# Installs Chromium and the npm package's tools.
need_web() {
    if ! node -e 'process.getBuiltinModule("node:fs")' 2>/dev/null; then
        echo "This needs Node.js 20.16 or later, with npm." >&2
        exit 1
    fi
    command -v "${CHROMIUM:=chromium}" >/dev/null || need chromium
    CHROMIUM=$(command -v "$CHROMIUM")
    export CHROMIUM
    [ web/node_modules/.package-lock.json -nt web/package-lock.json ] || npm ci --prefix web --no-audit --no-fund >&2
}

# Prints the code that a guide has in one language: all of it, or the block with this number, from 1.
snippets() {
    awk -v fence="\`\`\`$2" -v only="${3:-0}" \
        '/^```/ { inside = $0 == fence; block += inside; next } inside && (!only || block == only)' \
        "$bindings/../docs/integration/$1.md"
}

make_venv() {
    python3 -c 'import ensurepip' 2>/dev/null || need python3-venv
    [ -x "$target/venv/bin/pip" ] || python3 -m venv "$target/venv"
    "$target/venv/bin/pip" install --quiet --requirement python/requirements.txt
    PATH=$target/venv/bin:$PATH
}

# Each of the next three takes the profile's folder: `debug` or `release`.

# Builds the libraries, and writes Rust's answers for the other languages to compare against.
build_native() {
    if [ "$1" = debug ]; then
        # With the tests, whose dependencies would otherwise change features and build the core again.
        cargo build "${native[@]}" --all-targets
    else
        cargo build "${native[@]}" --release
    fi
    "$target/$1/forecase-reference" "$reference"
}

build_c_programs() {
    cmake -S c -B "$target/c-$1" --log-level=WARNING -DFORECASE_LIBRARY_DIR="$target/$1" -DFORECASE_TESTS=ON \
        -DCMAKE_C_FLAGS="-O2 -Wall -Wextra -Wpedantic -Werror"
    cmake --build "$target/c-$1"
}

# Lays the package out as a wheel does, round the library that is already built, and puts it on Python's path.
stage_python() {
    export PYTHONPATH=$target/python-$1
    rm -rf "$PYTHONPATH"
    cp -r python/python "$PYTHONPATH"
    cp "$target/$1/lib_forecase.so" "$PYTHONPATH/forecase/_forecase.abi3.so"
}

build_csharp_programs() {
    mkdir -p "$target/csharp"
    "${mcs[@]}" -unsafe -target:library -doc:"$target/csharp/Forecase.xml" -out:"$target/csharp/Forecase.dll" \
        csharp/Runtime/*.cs
    "${mcs[@]}" -reference:"$target/csharp/Forecase.dll" -out:"$target/csharp/Tests.exe" csharp/Tests~/*.cs
}

# Takes the profile's folder, and a new folder. Packs the NuGet package, and builds the tests there as its user.
build_dotnet_programs() {
    local options=(--configuration Release --disable-build-servers --verbosity quiet -warnaserror --source "$2/packages")
    mkdir -p "$2/packages"
    dotnet pack dotnet "${options[@]}" --artifacts-path "$target/dotnet" --output "$2/packages" \
        -property:ForecaseLibraryDir="$target/$1"
    cp dotnet/tests/* csharp/Tests~/*.cs "$2"
    snippets dotnet csharp 1 >"$2/Gunner.cs"
    snippets dotnet csharp 2 >"$2/Turret.cs"
    # With a cache of its own, as an earlier package of the same version would be taken from the user's.
    NUGET_PACKAGES=$2/.cache dotnet build "$2" "${options[@]}" --output "$2/bin"
}
