//! Hands the CSV parser one line at a time, so that errors know their line and no line grows without bound.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::trace::Trace;

const BUFFER_BYTES: usize = 1 << 16;

/// UTF-8 lines that each end in `\n`, whatever the file's byte-order mark and line ends.
pub(super) struct Lines<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    line: Vec<u8>,
    handed_over: usize,
    after_return: bool,
    /// Runs of spaces and tabs separate the cells.
    is_spaced: bool,
    count: u64,
    record_bytes: usize,
    /// The line on which the current record began, counted from 1.
    pub record_line: u64,
    /// The input has run out.
    pub ended: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self {
            input: BufReader::with_capacity(BUFFER_BYTES, text),
            line: Vec::new(),
            handed_over: 0,
            after_return: false,
            is_spaced: false,
            count: 0,
            record_bytes: 0,
            record_line: 0,
            ended: false,
        }
    }

    /// The next line begins a record. A record spans several lines only within quotes.
    pub fn begin_record(&mut self) {
        self.record_bytes = 0;
    }

    /// Takes a whole line, which `read` then does not give.
    pub fn take_line(&mut self) -> io::Result<Option<&[u8]>> {
        self.begin_record();
        self.fetch()?;
        self.handed_over = self.line.len();
        Ok((!self.ended).then_some(&self.line))
    }

    /// Lets `read` give the line that was last taken. With `is_spaced`, it and all later lines are [`squeeze`]d.
    pub fn put_back(&mut self, is_spaced: bool) {
        (self.handed_over, self.is_spaced) = (0, is_spaced);
        if is_spaced {
            squeeze(&mut self.line);
        }
    }

    fn fetch(&mut self) -> io::Result<()> {
        self.line.clear();
        self.handed_over = 0;
        if self.record_bytes == 0 {
            self.record_line = self.count + 1;
        }
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            if buffer.is_empty() {
                self.ended = self.line.is_empty();
                break;
            }
            // Looking ahead for the \n of a \r\n would stall a live stream, so it is dropped here.
            let start = usize::from(std::mem::take(&mut self.after_return) && buffer[0] == b'\n');
            let end = buffer[start..].iter().position(|&byte| byte == b'\n' || byte == b'\r').map(|end| start + end);
            let part = &buffer[start..end.unwrap_or(buffer.len())];
            self.record_bytes += part.len();
            if self.record_bytes > Trace::MAX_LINE_BYTES {
                let cause = if self.record_line > self.count { "the line is" } else { "a quote stays open for" };
                return Err(io::Error::other(format!("{cause} longer than {} bytes", Trace::MAX_LINE_BYTES)));
            }
            self.line.extend_from_slice(part);
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.input.consume(used);
            if end.is_some() {
                break;
            }
        }
        if !self.ended {
            self.line.push(b'\n');
            if self.is_spaced {
                squeeze(&mut self.line);
            }
            self.count += 1;
            self.record_bytes += usize::from(self.record_bytes > 0);
        }
        Ok(())
    }
}

/// Leaves one space between the cells of a line, and none round them. Quoted text stays as it is.
pub(super) fn squeeze(line: &mut Vec<u8>) {
    let (mut is_quoted, mut after_space) = (false, true);
    line.retain_mut(|byte| {
        is_quoted ^= *byte == b'"';
        let is_space = !is_quoted && matches!(byte, b' ' | b'\t');
        if is_space {
            *byte = b' ';
        }
        !(std::mem::replace(&mut after_space, is_space) && is_space)
    });
    if line.ends_with(b" \n") {
        line.remove(line.len() - 2);
    }
}

impl<R: Read> Read for Lines<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.handed_over == self.line.len() && !self.ended {
            self.fetch()?;
        }
        let count = (&self.line[self.handed_over..]).read(out)?;
        self.handed_over += count;
        Ok(count)
    }
}
