//! Prints a Markdown table of microseconds for a removal, an insert and a 24-neighbour query.
//!
//! Arguments, if any, choose rows by dimensions and cases: `cargo run --release -- 4x1000 12x16000`.
//! `--as-recorded` leaves the keys' repeated values as they are.
//!
//! `acap`, `nabo` and `petal-neighbors` are left out, as their trees cannot remove a key.

#[path = "../../churn/mod.rs"]
mod churn;
mod contenders;
#[cfg(feature = "flannrust")]
mod flann;

use churn::{Churn, Contender, LAP, Play, SIZES};
use contenders::{Kdtree, Rstar};
use forecase::index::Index;
use kiddo::MutableKdTree;

/// The fastest lap counts. Laps go on until there have been this many, or they have taken this many seconds.
const ENOUGH: (usize, f64) = (9, 0.3);
/// The steps in a lap of a slow peer at the largest size, where each takes milliseconds.
const SHORT_LAP: usize = 200;
const AS_RECORDED: &str = "--as-recorded";

struct Timing {
    /// For one step.
    microseconds: f64,
    /// The mean squared distance to the furthest neighbour, on which exact searches agree.
    reach: f32,
}

/// Times a contender with so many cases, in laps of so many steps.
type Measure = fn(&Play, usize, usize) -> Timing;

fn measure<const D: usize, C: Contender<D>>(play: &Play, size: usize, steps: usize) -> Timing {
    let mut churn = Churn::<D, C>::new(play, size, steps);
    let (mut times, mut reach) = (Vec::new(), 0.0);
    while times.len() < ENOUGH.0 && times.iter().sum::<f64>() < ENOUGH.1 {
        let time;
        (time, reach) = churn.lap();
        times.push(time.as_secs_f64());
    }
    Timing { microseconds: times.into_iter().fold(f64::INFINITY, f64::min) * 1e6 / steps as f64, reach }
}

/// Each peer's name, how to time it, and whether it is slow.
fn peers<const D: usize>() -> Vec<(&'static str, Measure, bool)> {
    vec![
        ("kiddo", measure::<D, MutableKdTree<f32, D>>, false),
        #[cfg(feature = "flannrust")]
        ("flannrust", measure::<D, flann::Flann<D>>, false),
        ("kdtree", measure::<D, Kdtree<D>>, true),
        ("rstar", measure::<D, Rstar<D>>, true),
    ]
}

fn rows<const D: usize>(play: &Play) {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|argument| argument != AS_RECORDED).collect();
    for size in SIZES.into_iter().filter(|size| chosen.is_empty() || chosen.contains(&format!("{D}x{size}"))) {
        let [full, short] = [LAP, SHORT_LAP].map(|steps| measure::<D, Index<D>>(play, size, steps));
        print!("| {D} | {size} | {:.2} |", full.microseconds);
        for (_, measure, is_slow) in peers::<D>() {
            // A multiple compares the same steps.
            let is_short = is_slow && SIZES.last() == Some(&size);
            let (ours, steps) = if is_short { (&short, SHORT_LAP) } else { (&full, LAP) };
            let theirs = measure(play, size, steps);
            let note = if (theirs.reach / ours.reach - 1.0).abs() > 1e-5 { ", other answers" } else { "" };
            print!(" {:.1} ({:.1}×{note}) |", theirs.microseconds, theirs.microseconds / ours.microseconds);
        }
        println!();
    }
}

fn main() {
    let play = Play::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    let play = if std::env::args().any(|argument| argument == AS_RECORDED) { play } else { play.nudged() };
    let peers = peers::<4>().into_iter().map(|(name, ..)| name);
    let columns: Vec<_> = ["Dimensions", "Cases", "forecase"].into_iter().chain(peers).collect();
    println!("| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
    rows::<4>(&play);
    rows::<12>(&play);
    rows::<24>(&play);
}
