//! Opens a recording, and tells by its first bytes which kind it is.

use std::fs::File;
use std::io::{Chain, Cursor, Read};
use std::path::Path;

use super::{Problem, ReadOptions, Trace, TraceError, csv, dm2};

impl Trace {
    /// Reads a file of trace CSV, or a Quake 2 demo.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, TraceError> {
        Self::open_with(path, &ReadOptions::default())
    }

    /// Reads a file that has other names or units.
    pub fn open_with(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, TraceError> {
        let read = || Self::read(File::open(&path)?, options);
        read().map_err(|error| error.in_file(&path))
    }

    /// Reads CSV or a demo from memory or a pipe, to its end.
    pub fn read(input: impl Read, options: &ReadOptions) -> Result<Self, TraceError> {
        match identify(input)? {
            (Kind::Csv, input) => csv::read(input, options),
            (Kind::Demo, input) => dm2::read(input),
        }
    }
}

pub(super) enum Kind {
    Csv,
    Demo,
}

/// An input with its first bytes put back.
pub(super) type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;

pub(super) fn identify<R: Read>(mut input: R) -> Result<(Kind, Peeked<R>), Problem> {
    let mut start = Vec::new();
    input.by_ref().take(4).read_to_end(&mut start)?;
    let refuse = |what: &str| Err(Problem::Format(format!("the file is {what}")));
    let kind = match start[..] {
        [0x1f, 0x8b, ..] => return refuse("compressed with gzip; unpack it first"),
        [b'P', b'K', 3, 4] => return refuse("a workbook or a zip archive; save it as CSV, or unpack it"),
        [b'M', b'V', b'D', b'2'] => return refuse("a multi-view demo (MVD2); only DM2 of protocol 34 can be read"),
        // A demo opens with a small 32-bit length, and no text has two zero bytes there.
        [_, _, 0, 0] => Kind::Demo,
        _ => Kind::Csv,
    };
    Ok((kind, Cursor::new(start).chain(input)))
}
