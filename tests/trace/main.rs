//! Recorded play: the type, CSV and demos.
#![cfg(feature = "trace")]

mod as_saved;
mod demo_writer;
mod demos;
mod layouts;
mod refusals;
mod round_trip;
mod stream;
mod synthetic;

use forecase::trace::{ReadOptions, Trace};

fn read_with(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Trace {
    Trace::read(bytes.as_ref(), options).unwrap_or_else(|error| panic!("{error}"))
}

fn read(bytes: impl AsRef<[u8]>) -> Trace {
    read_with(bytes, &ReadOptions::default())
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Trace::read(bytes.as_ref(), &ReadOptions::default()).expect_err("the file should be refused").to_string()
}

fn csv(trace: &Trace) -> String {
    let mut bytes = Vec::new();
    trace.write_csv(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}
