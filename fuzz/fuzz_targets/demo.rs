//! The Quake 2 demo reader.
#![no_main]

use forecase::trace::ReadOptions;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Anything else would be read as CSV.
    if let [_, _, 0, 0, ..] = bytes {
        forecase_fuzz::readers::check(bytes, &ReadOptions::default());
    }
});
