# shellcheck shell=bash
# What `check` and `measure` share. Both run in this folder.

target=$(realpath --canonicalize-missing "${CARGO_TARGET_DIR:-target}")
reference=$target/reference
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
