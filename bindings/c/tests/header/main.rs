//! The committed header, and the other languages' declarations, are those that the source generates.

mod csharp;
mod typescript;

use std::path::Path;

use cbindgen::Bindings;

const NOTICE: &str =
    "Generated from bindings/c/src. To renew it: UPDATE_HEADER=1 cargo test -p forecase-c --test header";

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn interface() -> Bindings {
    let config = cbindgen::Config::from_file(root().join("cbindgen.toml")).unwrap();
    cbindgen::Builder::new().with_config(config).with_src(root().join("src/lib.rs")).generate().unwrap()
}

fn assert_up_to_date(file: &str, generated: &[u8]) {
    let path = root().join(file);
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write(&path, generated).unwrap();
    }
    assert!(std::fs::read(&path).unwrap() == generated, "{file} is stale; run this test with UPDATE_HEADER=1");
}

#[test]
fn header_is_up_to_date() {
    let mut generated = Vec::new();
    interface().write(&mut generated);
    assert_up_to_date("include/forecase.h", &generated);
}

#[test]
fn csharp_declarations_are_up_to_date() {
    assert_up_to_date("../csharp/Runtime/NativeMethods.cs", csharp::declarations(&interface()).as_bytes());
}

#[test]
fn typescript_declarations_are_up_to_date() {
    assert_up_to_date("../web/src/abi.ts", typescript::declarations(&interface()).as_bytes());
}
