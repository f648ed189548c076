//! The rows that `predict` writes: in the input's order, clock and axes.

use std::collections::BTreeMap;
use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use forecase::trace::{Row, Trace, as_text};
use forecase::{DVec3, Tracker, Up};

const HEADER: [&str; 13] = [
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

#[derive(Clone, Copy)]
pub struct Question {
    pub horizon: f64,
    pub hit_radius: f64,
}

pub struct Table<W: Write> {
    writer: csv::Writer<W>,
    question: Question,
    line: Line,
    pushed: usize,
    written: usize,
    /// Lines that are ready before their turn, because the input was grouped by player.
    waiting: BTreeMap<usize, csv::ByteRecord>,
}

impl<W: Write> Table<W> {
    pub fn new(out: W, question: Question) -> csv::Result<Self> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(HEADER)?;
        Ok(Self { writer, question, line: Line::default(), pushed: 0, written: 0, waiting: BTreeMap::new() })
    }

    /// Takes the trace's rows in time order.
    pub fn push(&mut self, trace: &Trace, row: &Row, tracker: &Tracker, player: u64) -> anyhow::Result<()> {
        self.line.cells.clear();
        self.line.number(trace.input_time(row.time));
        self.line.text(trace.entity_name(row.entity));
        self.movement(trace, row, tracker, player);
        let action = tracker.action(player).and_then(|action| action.in_seconds(self.question.horizon).best());
        self.line.guess(action.map(|best| (best.action, best.probability)));
        let behaviour = tracker.behaviour(player).and_then(|goals| goals.ranked().next());
        self.line.guess(behaviour.map(|best| (best.name, best.probability.into())));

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

    fn movement(&mut self, trace: &Trace, row: &Row, tracker: &Tracker, player: u64) {
        let Some(forecast) = tracker.forecast(player) else { return self.line.blanks(7) };
        // A row with no position leaves the forecast at an earlier time.
        let seconds = self.question.horizon + (row.time - forecast.time());
        let points = [forecast.position_in(seconds), forecast.aim_in(seconds, self.question.hit_radius)];
        let radius = forecast.radius_in(seconds, 0.9);
        let in_axes = |point: DVec3| if tracker.config().up == Up::Z { trace.input_point(point) } else { point };
        let scale = libm::exp10((RADIUS_DIGITS - libm::log10(radius).floor()).clamp(0.0, 22.0));
        for length in points.into_iter().flat_map(|point| in_axes(point).to_array()).chain([radius]) {
            // Adding zero turns -0 into 0.
            self.line.number((length * scale).round() / scale + 0.0);
        }
    }
}

#[derive(Default)]
struct Line {
    cells: csv::ByteRecord,
    digits: String,
}

impl Line {
    fn number(&mut self, number: impl Display) {
        self.digits.clear();
        write!(self.digits, "{number}").expect("a String accepts any text");
        self.cells.push_field(self.digits.as_bytes());
    }

    fn text(&mut self, name: &str) {
        self.cells.push_field(as_text(name).as_bytes());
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
