//! What must hold for anything that a reader accepts.

use forecase::trace::{ReadOptions, TimeUnit, Trace, TraceStream};

/// A trace must be in order, stream alike, and survive being written and read again.
pub fn check(bytes: &[u8], options: &ReadOptions) {
    let streamed = TraceStream::new(bytes, options).and_then(|mut stream| {
        let mut rows = Vec::new();
        while let Some((_, frame)) = stream.next_frame()? {
            rows.extend_from_slice(frame);
        }
        Ok(rows)
    });
    let Ok(trace) = Trace::read(bytes, options) else { return };
    assert!(trace.rows().is_sorted_by_key(|row| (row.match_index, row.time)));
    if let Ok(rows) = streamed {
        assert_eq!(rows, trace.rows());
    }

    let mut written = Vec::new();
    trace.write_csv(&mut written).unwrap();
    let seconds = ReadOptions { time_unit: Some(TimeUnit::Seconds), ..ReadOptions::default() };
    let again = Trace::read(&written[..], &seconds).unwrap();
    assert_eq!(again.rows().len(), trace.rows().len());
    for (first, second) in trace.rows().iter().zip(again.rows()) {
        assert_eq!(trace.record(first), again.record(second));
    }
}
