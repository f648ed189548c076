//! Prints a Markdown table of microseconds for a removal, an insert and a 24-neighbour query.
//!
//! Arguments, if any, choose rows by dimensions and cases: `cargo run --release -- 4x1000 12x16000`.

#[path = "../../churn/mod.rs"]
mod churn;

use churn::{Churn, Contender, LAP, Play, SIZES, WANTED};
use forecase::index::Index;
use kdtree::KdTree;
use kiddo::MutableKdTree;
use rstar::RTree;
use rstar::primitives::GeomWithData;

/// The fastest lap counts. Laps go on until there have been this many, or they have taken this many seconds.
const ENOUGH: (usize, f64) = (9, 0.3);

impl<const D: usize> Contender<D> for KdTree<f32, u32, [f32; D]> {
    fn new(_: usize) -> Self {
        Self::new(D)
    }

    fn insert(&mut self, id: u32, key: &[f32; D]) {
        self.add(*key, id).expect("the key is finite");
    }

    fn remove(&mut self, id: u32, key: &[f32; D]) {
        self.remove(key, &id).expect("the key is finite");
    }

    fn reach(&self, query: &[f32; D]) -> f32 {
        self.nearest(query, WANTED, &kdtree::distance::squared_euclidean).expect("the query is finite")[WANTED - 1].0
    }
}

type Rstar<const D: usize> = RTree<GeomWithData<[f32; D], u32>>;

impl<const D: usize> Contender<D> for Rstar<D> {
    fn new(_: usize) -> Self {
        Self::new()
    }

    fn insert(&mut self, id: u32, key: &[f32; D]) {
        self.insert(GeomWithData::new(*key, id));
    }

    fn remove(&mut self, id: u32, key: &[f32; D]) {
        self.remove(&GeomWithData::new(*key, id));
    }

    fn reach(&self, query: &[f32; D]) -> f32 {
        self.nearest_neighbor_iter_with_distance_2(*query).nth(WANTED - 1).expect("there are enough keys").1
    }
}

/// Microseconds for a step, and the mean reach.
fn measure<const D: usize, C: Contender<D>>(play: &Play, size: usize) -> (f64, f32) {
    let mut churn = Churn::<D, C>::new(play, size);
    let (mut times, mut reach) = (Vec::new(), 0.0);
    while times.len() < ENOUGH.0 && times.iter().sum::<f64>() < ENOUGH.1 {
        let time;
        (time, reach) = churn.lap();
        times.push(time.as_secs_f64());
    }
    (times.into_iter().fold(f64::INFINITY, f64::min) * 1e6 / LAP as f64, reach)
}

fn rows<const D: usize>(play: &Play) {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    for size in SIZES.into_iter().filter(|size| chosen.is_empty() || chosen.contains(&format!("{D}x{size}"))) {
        let (ours, reach) = measure::<D, Index<D>>(play, size);
        print!("| {D} | {size} | {ours:.2} |");
        for peer in
            [measure::<D, MutableKdTree<f32, D>>, measure::<D, KdTree<f32, u32, [f32; D]>>, measure::<D, Rstar<D>>]
        {
            let (theirs, their_reach) = peer(play, size);
            let note = if (their_reach / reach - 1.0).abs() > 1e-3 { ", other answers" } else { "" };
            print!(" {theirs:.1} ({:.1}×{note}) |", theirs / ours);
        }
        println!();
    }
}

fn main() {
    let play = Play::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    println!("| Dimensions | Cases | forecase | kiddo | kdtree | rstar |\n| --- | --- | --- | --- | --- | --- |");
    rows::<4>(&play);
    rows::<12>(&play);
    rows::<24>(&play);
}
