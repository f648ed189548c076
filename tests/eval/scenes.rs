//! Small traces whose right scores can be worked out by hand.

use forecase::DVec3;
use forecase::arena::{Method, Settings};
use forecase::eval::{Cell, Movement, Scorer, Table};
use forecase::trace::{ReadOptions, Record, Trace, TraceBuilder};

pub fn read(csv: &str) -> Trace {
    Trace::read(csv.as_bytes(), &ReadOptions::default()).unwrap()
}

/// One player, at ten ticks a second.
pub fn walk(ticks: u32, place: impl Fn(u32) -> [f64; 2]) -> Trace {
    let mut builder = TraceBuilder::default();
    for tick in 0..ticks {
        let position = Some(DVec3::new(place(tick)[0], place(tick)[1], 0.0));
        builder.push(Record { time: f64::from(tick) / 10.0, entity: "ada", position, ..Record::default() }).unwrap();
    }
    builder.finish()
}

/// A place on laps of a square, at one unit a tick.
pub fn lap(side: u32, tick: u32) -> [f64; 2] {
    let (along, length) = (f64::from(tick % side), f64::from(side));
    [[along, 0.0], [length, along], [length - along, length], [0.0, length - along]][(tick / side % 4) as usize]
}

pub fn movement(method: Method, trace: &Trace, hit_radius: f64) -> Movement {
    let mut predictor = method.build(&Settings::default()).unwrap();
    Scorer::new(trace, 0.5, Some(hit_radius)).unwrap().score(&mut *predictor).unwrap().movement.unwrap()
}

/// The figure in `column` of the first row of `method`.
pub fn figure(table: &Table, method: &str, column: &str) -> f64 {
    let row = (0..table.rows().len()).find(|&row| table.get(row, "method") == Some(&method.into()));
    match row.and_then(|row| table.get(row, column)) {
        Some(Cell::Estimate(estimate)) => estimate.mean,
        Some(Cell::Number(number)) => *number,
        other => panic!("{method} has {other:?} for {column} in\n{table}"),
    }
}
