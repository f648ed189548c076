//! A stream gives the same rows as a file, as soon as each instant is complete.

use std::fs;
use std::io::{self, Read};

use forecase::trace::{ReadOptions, TraceError, TraceStream};

use crate::{demo_writer, read};

fn frames(input: impl Read) -> (Vec<Vec<forecase::trace::Row>>, Result<(), TraceError>) {
    let mut stream = TraceStream::new(input, &ReadOptions::default()).unwrap();
    let mut frames = Vec::new();
    loop {
        match stream.next_frame() {
            Ok(Some((_, rows))) => frames.push(rows.to_vec()),
            end => return (frames, end.map(drop)),
        }
    }
}

#[test]
fn a_stream_agrees_with_the_whole_file() {
    for bytes in [include_bytes!("../../data/synthetic_duel.csv").to_vec(), demo_writer::skirmish()] {
        let (streamed, end) = frames(&bytes[..]);
        end.unwrap();
        assert!(streamed.iter().eq(read(&bytes).frames()));
    }
}

#[test]
fn an_instant_is_given_without_waiting_for_more_than_the_next_row() {
    struct Stalled;
    impl Read for Stalled {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::TimedOut.into())
        }
    }
    let (streamed, end) = frames(b"time,entity,action\r0,a,x\r0,b,x\r1,a,x\r".chain(Stalled));
    assert_eq!((streamed.len(), streamed[0].len(), end.is_err()), (1, 2, true));
}

#[test]
fn a_stream_refuses_rows_out_of_order_and_an_implausible_rate() {
    let message = |text: &str| frames(text.as_bytes()).1.unwrap_err().to_string();
    let grouped = message("time,entity,action\n0,a,x\n1,a,x\n0,b,x\n");
    assert!(grouped.starts_with("line 4, column 1: a stream must be in time order"), "{grouped}");
    assert!(message("time,entity,x,y\n0,a,0,0\n50,a,0,0\n").contains("--time-unit ms"));
}

/// The most heap that streaming `text` from a file takes.
fn peak_heap(text: &str) -> u64 {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let counted = allocation_counter::measure(|| {
        let mut stream = TraceStream::open(&file, &ReadOptions::default()).unwrap();
        while stream.next_frame().unwrap().is_some() {}
    });
    counted.bytes_max
}

#[test]
fn a_file_in_time_order_is_never_held() {
    let turns =
        |count| (0..count).fold("time,entity,action\n".to_owned(), |text, turn| text + &format!("{turn},a,x\n"));
    assert!(peak_heap(&turns(20_000)) < peak_heap(&turns(200)) + 1024);
}

#[test]
fn any_file_opens_as_a_stream_and_a_late_fault_is_reported_first() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let open = |bytes: &[u8]| {
        fs::write(&file, bytes).unwrap();
        TraceStream::open(&file, &ReadOptions::default())
    };
    let (ordered, grouped) =
        (b"time,entity,action\n0,a,x\n0,b,y\n1,a,z\n", b"time,entity,action\n0,a,x\n1,a,z\n0,b,y\n");
    for bytes in [ordered.to_vec(), grouped.to_vec(), demo_writer::skirmish()] {
        let (mut stream, whole) = (open(&bytes).unwrap(), read(&bytes));
        assert_eq!((stream.row_count(), stream.columns()), (Some(whole.rows().len()), whole.columns()));
        for frame in whole.frames() {
            assert_eq!(stream.next_frame().unwrap().unwrap().1, frame);
        }
        assert!(stream.next_frame().unwrap().is_none());
    }
    let error = open(&[&ordered[..], b"soon,a,x\n"].concat()).err().unwrap();
    assert_eq!((error.path.as_deref(), error.line), (Some(file.path()), Some(5)));
}
