//! A tiny recording for the documentation's examples.

use std::sync::Arc;

use glam::DVec3;

use super::{Navigation, NavigationConfig, Recording};
use crate::trace::{Record, Trace, TraceBuilder};

/// `ada` runs ten laps of a circle, and collects a coin on each.
#[doc(hidden)]
pub fn doc_trace() -> Trace {
    const LAP: u32 = 100;
    let mut builder = TraceBuilder::default();
    for tick in 0..10 * LAP {
        let (sin, cos) = libm::sincos(std::f64::consts::TAU * f64::from(tick) / f64::from(LAP));
        let (time, position) = (f64::from(tick) / 10.0, Some(DVec3::new(cos, sin, 0.0) * 10.0));
        let event = if tick % LAP == LAP / 2 { "pickup:coin" } else { "" };
        builder.push(Record { time, entity: "ada", position, event, ..Record::default() }).expect("the row is valid");
    }
    builder.finish()
}

/// What is learned from [`doc_trace`].
#[doc(hidden)]
pub fn doc_example() -> Arc<Navigation> {
    let learn = |recording| Navigation::learn(&recording, &NavigationConfig::default());
    Arc::new(Recording::new(&[doc_trace()], "ada").and_then(learn).expect("the trace is long enough"))
}
