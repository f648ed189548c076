//! The CSV reader. The first byte chooses the options.
#![no_main]

use forecase::trace::{Column, ReadOptions, TimeUnit};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [choice, bytes @ ..] = bytes else { return };
    let units = [None, Some(TimeUnit::Seconds), Some(TimeUnit::Milliseconds), Some(TimeUnit::Frames(60.0))];
    let options = ReadOptions {
        time_unit: units[usize::from(choice & 3)],
        y_up: choice & 4 != 0,
        radians: choice & 8 != 0,
        headers: if choice & 16 != 0 { vec![(Column::Entity, "team".into())] } else { Vec::new() },
    };
    forecase_fuzz::readers::check(bytes, &options);
});
