//! The simple guess that a player is going for the known goal nearest to where they are heading.

use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::Label;
use crate::index::{Index, Neighbour};

/// A goal that was reached within this many seconds is guessed only if all the others were too.
const RESPAWN: f64 = 5.0;

/// A goal that someone reached.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub row: usize,
    pub time: f64,
    pub goal: Label,
    pub position: Option<DVec3>,
}

/// Where and when one goal has been reached so far.
struct Sites {
    index: Index<3>,
    /// The visit behind each of the index's ids.
    visits: Vec<usize>,
    latest: f64,
}

/// The goals of one match. Each guess knows only the visits up to its own row.
pub(super) struct Nearest<'a> {
    /// In order of row.
    visits: &'a [Visit],
    known: usize,
    /// Keys are single precision, so they are measured from a place within the level.
    origin: DVec3,
    sites: FxHashMap<Label, Sites>,
}

impl<'a> Nearest<'a> {
    pub fn new(visits: &'a [Visit]) -> Self {
        let mut counts: FxHashMap<Label, usize> = FxHashMap::default();
        visits.iter().for_each(|visit| *counts.entry(visit.goal).or_default() += 1);
        let empty = |count| Sites { index: Index::new(count), visits: Vec::new(), latest: f64::NEG_INFINITY };
        Self {
            visits,
            known: 0,
            origin: visits.iter().find_map(|visit| visit.position).unwrap_or_default(),
            sites: counts.into_iter().map(|(goal, count)| (goal, empty(count))).collect(),
        }
    }

    /// The guess for a player who is making for `ahead` at this `row` and `time`. Ask in order of row.
    pub fn guess(&mut self, row: usize, time: f64, ahead: DVec3) -> Option<Label> {
        self.learn_up_to(row);
        let query = self.key(ahead);
        let candidates = self.sites.values().filter_map(|sites| {
            let id = sites.index.nearest(&query, &[1.0; 3], &mut [Neighbour::default()]).first()?.id;
            let visit = sites.visits[id as usize];
            Some((time - sites.latest < RESPAWN, self.visits[visit].position?.distance_squared(ahead), visit))
        });
        // The earlier visit breaks a tie, so the map's order does not matter.
        let best = candidates.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
        best.map(|(.., visit)| self.visits[visit].goal)
    }

    fn learn_up_to(&mut self, row: usize) {
        while let Some(visit) = self.visits.get(self.known).filter(|visit| visit.row <= row) {
            let key = visit.position.map(|position| self.key(position));
            let sites = self.sites.get_mut(&visit.goal).expect("every goal has its sites");
            sites.latest = visit.time;
            if key.is_some_and(|key| sites.index.insert(sites.visits.len() as u32, &key).is_ok()) {
                sites.visits.push(self.known);
            }
            self.known += 1;
        }
    }

    fn key(&self, position: DVec3) -> [f32; 3] {
        (position - self.origin).as_vec3().to_array()
    }
}
