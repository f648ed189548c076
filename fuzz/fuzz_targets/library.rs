//! Sequences of operations on a case library, checked against brute force.
#![no_main]

use arbitrary::Arbitrary;
use forecase::cases::{CaseId, Eviction, Library, LibraryConfig, Maintenance};
use forecase::index::Neighbour;

type Cases = Library<3, u8, u8>;

/// Small whole numbers make ties and duplicates; raw floats bring the extremes.
#[derive(Arbitrary, Clone, Copy, Debug)]
enum Point {
    Grid([i8; 3]),
    Raw([f32; 3]),
}

impl Point {
    fn array(self) -> [f32; 3] {
        match self {
            Self::Grid(cells) => cells.map(f32::from),
            Self::Raw(axes) => axes,
        }
    }
}

#[derive(Arbitrary, Debug)]
enum Operation {
    /// Enough cases along a line to split the index's leaves.
    Learn {
        start: Point,
        step: Point,
        count: u8,
        view: u8,
    },
    Offer {
        state: Point,
        distance: f32,
    },
    Search {
        query: Point,
        weights: Point,
        count: u8,
    },
    Remove(u16),
    Use(u16),
    DropView(u8),
    Metric(Point),
    Freeze(bool),
    Clock(f64),
    Snapshot,
    Rollback,
    Merge,
    Reload,
}

#[derive(Arbitrary, Debug)]
struct Script {
    capacity: u16,
    views_per_case: u8,
    novelty: f32,
    policy: Option<(u8, [f32; 4])>,
    operations: Vec<Operation>,
}

libfuzzer_sys::fuzz_target!(|script: Script| {
    let (capacity, views_per_case) = (usize::from(script.capacity % 700), usize::from(script.views_per_case % 4));
    let config = LibraryConfig { capacity, views_per_case, novelty: script.novelty, ..LibraryConfig::default() };
    let policy = script.policy.map_or_else(Maintenance::default, |(eviction, [alpha, beta, delta, threshold])| {
        let eviction = [Eviction::Metric, Eviction::Oldest, Eviction::Random][usize::from(eviction % 3)];
        Maintenance { alpha, beta, delta, threshold, eviction, ..Maintenance::default() }
    });
    let Ok(mut cases) = Cases::new(config, policy) else { return };
    let (mut snapshot, mut now, mut remembered) = (cases.clone(), 0.0, CaseId::default());
    for operation in script.operations.into_iter().take(64) {
        match operation {
            Operation::Learn { start, step, count, view } => {
                for along in 0..=count {
                    now += 0.05;
                    let state = std::array::from_fn(|axis| start.array()[axis] + step.array()[axis] * f32::from(along));
                    _ = cases.learn(now, &state, &[1.0; 3], view % 8, along);
                }
            }
            Operation::Offer { state, distance } => {
                _ = cases.offer(now, &state.array(), 0, 0, &[(remembered, distance)])
            }
            Operation::Search { query, weights, count } => search(&cases, query.array(), weights.array(), count),
            Operation::Remove(id) => assert_eq!(cases.state(id.into()).is_some(), cases.remove(id.into())),
            Operation::Use(id) => {
                cases.mark_used(id.into(), now);
                remembered = cases.handle(id.into());
            }
            Operation::DropView(dropped) => cases.retain(|&view, _| view != dropped % 8),
            Operation::Metric(weights) => cases.set_metric(&weights.array()),
            Operation::Freeze(frozen) => cases.set_frozen(frozen),
            Operation::Clock(time) => now = time,
            Operation::Snapshot => snapshot.clone_from(&cases),
            Operation::Rollback => cases.clone_from(&snapshot),
            Operation::Merge => {
                _ = cases.merge(&snapshot, &[1.0; 3], |state, &view, &action| Some((state, view, action)))
            }
            Operation::Reload => cases = postcard::from_bytes(&postcard::to_stdvec(&cases).unwrap()).unwrap(),
        }
        assert!(cases.len() <= capacity && cases.len() == cases.ids().count());
        for id in cases.ids() {
            let views = cases.views(id);
            assert!(cases.state(id).is_some() && (1..=views_per_case).contains(&views.len()));
            assert!((1..views.len()).all(|last| views[..last].iter().all(|(view, _)| *view != views[last].0)));
        }
    }
});

fn search(cases: &Cases, query: [f32; 3], weights: [f32; 3], count: u8) {
    let mut out = vec![Neighbour::default(); usize::from(count % 40)];
    let found: Vec<_> = cases.nearest(&query, &weights, &mut out).iter().map(|n| (n.distance_squared, n.id)).collect();
    let distance = |key: [f32; 3]| {
        (0..3).map(|axis| (query[axis] - key[axis]) * weights[axis]).fold(0.0, |sum, gap| sum + gap * gap)
    };
    let mut all: Vec<(f32, u32)> = cases.ids().map(|id| (distance(cases.state(id).unwrap()), id)).collect();
    // Distances that overflow have no order to agree on.
    if all.iter().all(|(distance, _)| distance.is_finite()) {
        all.sort_by(|a, b| a.partial_cmp(b).unwrap());
        assert_eq!(found, all[..out.len().min(all.len())]);
    }
}
