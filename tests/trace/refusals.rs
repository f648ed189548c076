//! Bad and ambiguous files are refused, with the place and the cause.

use std::io::{self, Read};

use forecase::trace::{ReadOptions, TimeUnit, Trace};

use crate::{read, read_with, refusal};

const HEADER: &str = "time,entity,x,y\n";

#[test]
fn a_bad_row_is_named_by_line_and_column() {
    let cases = [
        ("1,a,abc,0", "line 4, column 3: `x`: \"abc\" is not a number"),
        ("1,a,1.2.3,0", "line 4, column 3: `x`: \"1.2.3\" is not a number"),
        ("1,a,0,NaN", "line 4, column 4: `y` is NaN"),
        ("1,a,0,1e999", "line 4, column 4: `y` is inf"),
        ("1,a,0,1e16", "line 4, column 4: `y` is 1e16"),
        (",a,0,0", "line 4, column 1: `time` is empty"),
        ("1,,0,0", "line 4, column 2: `entity` is empty"),
        ("1,a,0", "line 4, column 4: the header has 4 cells, but the row has 3"),
        ("1,a,0,5,0,5", "line 4: the header has 4 cells, but the row has 6"),
        ("1,a,0,\"0\n2,a,0,0", "line 4: a quote is never closed"),
    ];
    for (row, expected) in cases {
        for line_end in ["\n", "\r\n", "\r"] {
            let message = refusal(format!("{HEADER}0,a,0,0\n\n{row}\n").replace('\n', line_end));
            assert!(message.starts_with(expected), "{message}");
        }
    }
}

#[test]
fn a_bad_file_says_what_to_do() {
    let cases: [(&[u8], &str); 13] = [
        (b"", "empty"),
        (b"Title\nwhen,entity,x,y\n", "line 2: no `time` column"),
        (b"time,entity,health\n", "or add `action`"),
        (b"time,entity,x,z\n", "--y-up"),
        (b"time,entity,x,y,X\n", "line 1, column 5: two columns"),
        (b"time,entity,x,y\n0,Jos\xe9,0,0\n", "save the file as CSV UTF-8"),
        (b"time,entity,x,y\n0,a,\"1,234\",0\n", "fraction or thousands"),
        (b"time;entity;x;y\n0;a;1.234;0\n0,5;a;0;0\n", "fraction or thousands"),
        (b"time,entity,x,y\n0,a,0,0\n50,a,0,0\n", "--time-unit ms"),
        (b"time (frames),entity,x,y\n", "--fps"),
        (b"time,entity,x,y\n0,a,0,0\n1,a,1,0\n0,a,5,0\n1,a,6,0\n", "line 4, column 1: `time` starts again"),
        (b"PK\x03\x04", "workbook"),
        (b"\x1f\x8b\x08\x00", "gzip"),
    ];
    for (bytes, expected) in cases {
        assert!(refusal(bytes).contains(expected), "{}", refusal(bytes));
    }
}

#[test]
fn an_uneven_clock_that_restarts_is_not_sorted_into_one_match() {
    let play = |start: f64| (0..50).map(move |n| format!("{},a,{start},0\n", start + f64::from(n) / 10.0));
    let message = refusal(HEADER.to_owned() + &play(0.0).chain(play(0.03)).collect::<String>());
    assert!(message.starts_with("line 52") && message.contains("`match` column"), "{message}");
}

#[test]
fn a_slow_rate_is_accepted_for_turns_or_when_its_unit_is_given() {
    assert_eq!(read("time,entity,action\n0,a,x\n60,a,y\n").tick(), Some(60.0));
    let seconds = ReadOptions { time_unit: Some(TimeUnit::Seconds), ..ReadOptions::default() };
    assert_eq!(read_with(format!("{HEADER}0,a,0,0\n60,a,0,0\n"), &seconds).tick(), Some(60.0));
}

#[test]
fn endless_input_is_refused_at_the_line_limit() {
    for (start, filler) in [("", b'x'), (HEADER, b'1'), ("time,entity,x,y\n0,\"a", b'\n')] {
        let endless = start.as_bytes().chain(io::repeat(filler));
        let message = Trace::read(endless, &ReadOptions::default()).unwrap_err().to_string();
        assert!(message.contains("longer than 1048576 bytes"), "{message}");
    }
}

#[test]
fn too_many_names_are_refused_at_the_first_past_the_limit() {
    let file = |row: fn(usize) -> String| "time,entity,action\n".to_owned() + &(0..70_000).map(row).collect::<String>();
    assert!(refusal(file(|n| format!("0,p{n},a\n"))).starts_with("line 65538, column 2: `entity` has more than 65536"));
    assert!(refusal(file(|n| format!("0,p,a{n}\n"))).starts_with("line 4098, column 3: `action`: more than 4096"));
}

#[test]
fn too_wide_a_table_is_refused() {
    let header: String = (0..1025).map(|n| format!(",p{n}_x,p{n}_y")).collect();
    assert!(refusal(format!("time{header}\n")).contains("at most 1024 entities"));
}

#[test]
fn an_error_names_the_file() {
    assert!(Trace::open("no such.csv").unwrap_err().to_string().starts_with("no such.csv: "));
}
