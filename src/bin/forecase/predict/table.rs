//! The rows that `predict` writes: rounded, and in the input's order.

use std::collections::BTreeMap;
use std::io::{self, Write};

use forecase::trace::{Prediction, Row, Trace, as_text};

pub const HEADER: [&str; 13] = [
    "time",
    "entity",
    "x",
    "y",
    "z",
    "aim_x",
    "aim_y",
    "aim_z",
    "radius90",
    "action",
    "action_p",
    "behaviour",
    "behaviour_p",
];
/// Lengths are rounded to about a ten-thousandth of the radius.
const RADIUS_DIGITS: f64 = 4.0;
const CHANCE_STEPS: f64 = 10_000.0;

pub struct Table<W: Write> {
    writer: csv::Writer<W>,
    line: Line,
    pushed: usize,
    written: usize,
    /// Lines that are ready before their turn, because the input was grouped by player.
    waiting: BTreeMap<usize, csv::ByteRecord>,
}

impl<W: Write> Table<W> {
    pub fn new(out: W) -> csv::Result<Self> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(HEADER)?;
        Ok(Self { writer, line: Line::default(), pushed: 0, written: 0, waiting: BTreeMap::new() })
    }

    /// Takes the trace's rows in time order.
    pub fn push(&mut self, trace: &Trace, row: &Row, prediction: &Prediction) -> csv::Result<()> {
        self.line.cells.clear();
        self.line.number(prediction.time);
        self.line.text(trace.entity_name(row.entity));
        self.line.movement(prediction);
        self.line.guess(prediction.action);
        self.line.guess(prediction.behaviour);

        let place = trace.input_place(self.pushed);
        self.pushed += 1;
        if place > self.written {
            self.waiting.insert(place, self.line.cells.clone());
            return Ok(());
        }
        self.writer.write_byte_record(&self.line.cells)?;
        self.written += 1;
        while let Some(cells) = self.waiting.remove(&self.written) {
            self.writer.write_byte_record(&cells)?;
            self.written += 1;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

#[derive(Default)]
struct Line {
    cells: csv::ByteRecord,
}

impl Line {
    fn number(&mut self, number: f64) {
        let mut buffer = zmij::Buffer::new();
        let digits = buffer.format(number);
        self.cells.push_field(digits.strip_suffix(".0").unwrap_or(digits).as_bytes());
    }

    fn text(&mut self, name: &str) {
        self.cells.push_field(as_text(name).as_bytes());
    }

    fn movement(&mut self, prediction: &Prediction) {
        let Prediction { position: Some(position), aim: Some(aim), radius90: Some(radius), .. } = *prediction else {
            return self.blanks(7);
        };
        let scale = libm::exp10((RADIUS_DIGITS - libm::log10(radius).floor()).clamp(0.0, 22.0));
        for length in position.to_array().into_iter().chain(aim.to_array()).chain([radius]) {
            // Adding zero turns -0 into 0.
            self.number((length * scale).round() / scale + 0.0);
        }
    }

    fn guess(&mut self, guess: Option<(&str, f64)>) {
        let Some((name, probability)) = guess else { return self.blanks(2) };
        self.text(name);
        self.number((probability * CHANCE_STEPS).round() / CHANCE_STEPS);
    }

    fn blanks(&mut self, count: usize) {
        (0..count).for_each(|_| self.cells.push_field(b""));
    }
}
