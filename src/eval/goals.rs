//! The goals that are asked about, and the simple ways to guess them.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Guesses;
use super::nearest::{Nearest, Visit};
use super::questions::Questions;
use crate::trace::Trace;
use crate::{Label, Sighting};

/// How long before a goal is reached it must be named, in seconds.
const NOTICE: f64 = 1.0;
/// Fewer goals than this give a figure that is mostly chance.
const FEWEST: usize = 30;
/// The nearest-item guess looks at the place that the player heads for in this many seconds.
const LOOK_AHEAD: f64 = 0.6;
const PICKUP: &str = "pickup:";
/// Dropped where a player dies, so it is no place to head for.
const DROPPED: &str = "pickup:backpack";

/// The names of the simple guesses: the player's commonest goal, the usual successor of their last, and the known
/// goal nearest to where they are heading.
pub(super) const SIMPLE_GUESSES: [&str; 3] = ["commonest", "successor", "nearest"];

fn is_goal(tag: &str) -> bool {
    Sighting::default().events(tag).goals().next().is_some()
}

/// Counts that keep the order of first sight, which breaks ties.
type Counts = IndexMap<Label, usize, FxBuildHasher>;

fn commonest(counts: &Counts) -> Option<Label> {
    counts.iter().rev().max_by_key(|(_, count)| **count).map(|(goal, _)| *goal)
}

/// One player's goals so far in a match.
#[derive(Default)]
struct Past {
    last: Option<Label>,
    counts: Counts,
    successors: FxHashMap<Label, Counts>,
}

/// The goals of one trace.
#[derive(Clone, Debug)]
pub(crate) struct Goals<'a> {
    trace: &'a Trace,
    /// For each label, whether it is a goal that is scored.
    scored: Vec<bool>,
    /// For each row, the row of the scored goal that follows a second later.
    pub asked: Vec<Option<usize>>,
    /// For each row, the next row of its run that has any goal.
    pub next: Vec<Option<usize>>,
    /// The results of [`SIMPLE_GUESSES`].
    pub simple: [Guesses; 3],
}

impl<'a> Goals<'a> {
    /// Scores the pickups if the trace has any, and otherwise every goal tag.
    pub fn new(questions: &Questions<'a>) -> Self {
        let trace = questions.trace;
        let is_pickup = |name: &str| name.starts_with(PICKUP) && name != DROPPED;
        let has_pickups = trace.rows().iter().any(|row| trace.tags(row).any(is_pickup));
        let scored = trace.labels().iter().map(|(_, name)| if has_pickups { is_pickup(name) } else { is_goal(name) });

        let mut next = vec![None; trace.rows().len()];
        for pair in questions.runs.iter().flat_map(|run| run.windows(2).rev()) {
            next[pair[0]] = if trace.tags(&trace.rows()[pair[1]]).any(is_goal) { Some(pair[1]) } else { next[pair[1]] };
        }
        // With one kind of goal, there is nothing to guess.
        let kinds = next.iter().flatten().flat_map(|&row| trace.tags(&trace.rows()[row])).filter(|tag| is_goal(tag));
        if kinds.collect::<FxHashSet<_>>().len() < 2 {
            next.fill(None);
        }
        let asked = vec![None; next.len()];
        let mut goals = Self { trace, scored: scored.collect(), asked, next, simple: Default::default() };
        goals.ask(questions);
        goals.guess_nearest(questions);
        let kinds = goals.asked.iter().flatten().filter_map(|&row| goals.reached(row).next());
        let has_choice = kinds.collect::<FxHashSet<_>>().len() > 1;
        if goals.simple[0].count() < FEWEST || !has_choice {
            goals.asked.fill(None);
            goals.simple = Default::default();
        }
        goals
    }

    /// The first of any goals that `row` reaches.
    #[cfg(feature = "report")]
    pub fn first_goal(&self, row: usize) -> Option<Label> {
        self.trace.events(&self.trace.rows()[row]).iter().copied().find(|&tag| is_goal(self.trace.label(tag)))
    }

    /// The scored goals that `row` reaches.
    pub fn reached(&self, row: usize) -> impl Iterator<Item = Label> {
        self.trace.events(&self.trace.rows()[row]).iter().copied().filter(|tag| self.scored[tag.index()])
    }

    /// Asks about each goal that comes more than a second after the last one, other than a player's first, and
    /// scores the guesses that go by counts.
    fn ask(&mut self, questions: &Questions<'_>) {
        let rows = self.trace.rows();
        let notice = questions.steps(NOTICE);
        let mut pasts: FxHashMap<_, Past> = FxHashMap::default();
        for run in &questions.runs {
            let past = pasts.entry((rows[run[0]].match_index, rows[run[0]].entity)).or_default();
            let mut last_place = 0;
            for (place, &row) in run.iter().enumerate() {
                let Some(goal) = self.reached(row).next() else { continue };
                if let Some(last) = past.last.replace(goal) {
                    let successors = past.successors.entry(last).or_default();
                    if place > last_place + notice {
                        self.asked[run[place - notice]] = Some(row);
                        let guesses = [commonest(&past.counts), commonest(successors)];
                        let right = guesses.map(|guess| self.reached(row).any(|goal| Some(goal) == guess));
                        self.simple.iter_mut().zip(right).for_each(|(tally, right)| tally.add(right, None));
                    }
                    *successors.entry(goal).or_default() += 1;
                }
                *past.counts.entry(goal).or_default() += 1;
                last_place = place;
            }
        }
    }

    /// Scores the nearest-goal guess, among the goals that anyone has reached in the same match.
    fn guess_nearest(&mut self, questions: &Questions<'_>) {
        let (per_second, mut start) = (questions.steps(1.0) as f64, 0);
        for rows in self.trace.matches() {
            let numbered = || (start..).zip(rows);
            let visits = numbered().flat_map(|(row, at)| {
                self.reached(row).map(move |goal| Visit { row, time: at.time, goal, position: at.position })
            });
            let visits: Vec<Visit> = visits.collect();
            let mut nearest = Nearest::new(&visits);
            for (now, row) in numbered() {
                let Some(outcome) = self.asked[now] else { continue };
                let ahead = row.position.zip(questions.before(now).and_then(|before| before.position));
                let ahead = ahead.map(|(here, before)| here + (here - before).with_z(0.0) * LOOK_AHEAD * per_second);
                let guess = ahead.and_then(|ahead| nearest.guess(now, row.time, ahead));
                let right = self.reached(outcome).any(|goal| Some(goal) == guess);
                self.simple[2].add(right, None);
            }
            start += rows.len();
        }
    }
}
