//! A stream gives the same rows as a file, as soon as each instant is complete.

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
