//! Finds the real habits in a tree.

use std::ops::Range;

use smallvec::SmallVec;

use super::Habit;
use super::features::{ABSENT, NO_FEATURE};
use super::names::Names;
use super::runs::Occasion;
use super::tree::{DEPTH, Split, Tree};
use crate::Label;

/// The Bayes factor that a split needs, after dividing by the number of splits that might have been lucky.
const LEAST_SPLIT_FACTOR: f32 = 25.0;
/// How many times less it needs if its children have different usual actions, which luck seldom gives.
const DIFFERING_DISCOUNT: f32 = 5.0;
/// The log likelihood ratio by which each of several literals must make a habit likelier.
const LEAST_CONTRAST: f32 = 6.0;
/// The log likelihood ratio over picking actions evenly that a habit needs.
const LEAST_GAIN: f32 = 2.0;
/// A habit that is hardly likelier than not would soon fail.
const LEAST_CHANCE: f32 = 0.55;
/// The fewest times that a habit has been seen.
const LEAST_COUNT: u32 = 4;
/// Room for the literals of several hundred habits.
const TEXT_BYTES: usize = 1 << 14;

/// A feature and its value.
type Condition = (usize, u16);

#[derive(Debug)]
struct Found {
    node: usize,
    literals: SmallVec<[Condition; DEPTH]>,
    action: Label,
    count: u32,
    total: u32,
    chance: f32,
    /// How much better it explains its occasions than the player's overall rate does.
    gain: f32,
    text: Range<usize>,
}

/// The latest list of habits, in memory that is reused.
#[derive(Debug)]
pub(super) struct Search {
    found: Vec<Found>,
    /// For each event, the action of the last habit that accounted for it.
    explained: Box<[Option<Label>]>,
    text: String,
}

impl Search {
    pub fn new(capacity: usize) -> Self {
        Self {
            found: Vec::with_capacity(capacity),
            explained: vec![None; capacity].into(),
            text: String::with_capacity(TEXT_BYTES),
        }
    }

    /// Strongest first.
    pub fn habits<'a>(
        &'a mut self,
        tree: &Tree,
        names: &'a Names,
    ) -> impl ExactSizeIterator<Item = Habit<'a>> + use<'a> {
        self.found.clear();
        self.text.clear();
        if !tree.nodes.is_empty() {
            self.visit(tree, &[0], &[], 1.0);
        }
        self.drop_explained(tree);
        self.found.sort_unstable_by(|a, b| b.chance.total_cmp(&a.chance).then(a.node.cmp(&b.node)));
        let name = |&(feature, value): &Condition| names.literal(tree.features.literal(feature, value));
        for found in &mut self.found {
            found.literals.sort_unstable_by_key(name);
            let start = self.text.len();
            for (at, literal) in found.literals.iter().enumerate() {
                self.text.extend([if at == 0 { "" } else { ";" }, name(literal)]);
            }
            found.text = start..self.text.len();
        }
        self.found.iter().map(|&Found { action, count, total, chance, ref text, .. }| Habit {
            given: &self.text[text.clone()],
            action: names.action(action),
            count,
            total,
            chance: chance.min(1.0).into(),
        })
    }

    /// Searches below the last node of `path`, which is one of about `tries` that are searched at its depth.
    fn visit(&mut self, tree: &Tree, path: &[usize], literals: &[Condition], tries: f32) {
        let all_odds: f32 = (0..tree.features.len()).map(|feature| tree.features.odds(feature)).sum();
        for split in &tree.splits[tree.nodes[path[literals.len()]].splits.clone()] {
            let tries = tries * all_odds / tree.features.odds(split.feature);
            let least = libm::logf(LEAST_SPLIT_FACTOR * tries);
            let is_real =
                if literals.is_empty() { is_real_at_root(tree, split, least) } else { split.evidence >= least };
            if is_real && split.feature == NO_FEATURE {
                self.consider(tree, &[0, split.children.start], &[]);
            }
            for child in split.children.clone().filter(|&child| tree.nodes[child].value != ABSENT) {
                let literal = (split.feature, tree.nodes[child].value);
                let path: SmallVec<[_; DEPTH + 1]> = path.iter().copied().chain([child]).collect();
                let literals: SmallVec<[_; DEPTH]> = literals.iter().copied().chain([literal]).collect();
                if is_real {
                    self.consider(tree, &path, &literals);
                }
                self.visit(tree, &path, &literals, tries * split.children.len() as f32);
            }
        }
    }

    /// Keeps the usual action of the last node of `path`, if it has one.
    fn consider(&mut self, tree: &Tree, path: &[usize], literals: &[Condition]) {
        let node = path[path.len() - 1];
        let Some((action, count, total)) = usual(tree.current(&tree.nodes[node])) else { return };
        if gain(count, total, tree.base_chance) < LEAST_GAIN {
            return;
        }
        let chance = path.iter().map(|&node| &tree.nodes[node]).fold(tree.base_chance, |parent, node| {
            let own: f32 = tree.votes(node).filter(|vote| vote.0 == action).map(|vote| vote.1).sum();
            own + parent * node.runs.parent_share(node.occasions.len())
        });
        if chance >= LEAST_CHANCE && needs_each(tree, literals, action) && self.found.len() < self.explained.len() {
            let (overall, events) = tally(tree.occasions(&tree.nodes[0]).iter(), action);
            let gain = gain(count, total, overall as f32 / (events + 1) as f32);
            self.found.push(Found { node, literals: literals.into(), action, count, total, chance, gain, text: 0..0 });
        }
    }

    /// Drops each habit that fails outside the occasions of better ones, as a literal that only goes with another does.
    fn drop_explained(&mut self, tree: &Tree) {
        self.found.sort_unstable_by(|a, b| {
            let simplest = (a.literals.len(), a.node).cmp(&(b.literals.len(), b.node));
            a.action.cmp(&b.action).then(b.gain.total_cmp(&a.gain)).then(simplest)
        });
        self.explained.fill(None);
        self.found.retain(|&Found { node, action, .. }| {
            let node = &tree.nodes[node];
            let is_open = |occasion: &&Occasion| self.explained[usize::from(occasion.event)] != Some(action);
            let (count, total) = tally(tree.current(node).iter().filter(is_open), action);
            if is_usual(count, total) {
                let events = tree.occasions(node).iter().map(|occasion| usize::from(occasion.event));
                events.for_each(|event| self.explained[event] = Some(action));
            }
            is_usual(count, total)
        });
    }
}

/// Whether a split of the root beats, by a log Bayes factor of `least`, a player who picks at random.
///
/// Unless its children have different usual actions, it must as clearly beat one who merely has a favourite.
fn is_real_at_root(tree: &Tree, split: &Split, least: f32) -> bool {
    let root = &tree.nodes[0];
    let even = -(root.occasions.len() as f32) * libm::logf(tree.base_chance * tree.actions.len().max(2) as f32);
    let over_random = split.evidence + root.evidence - even;
    if split.feature == NO_FEATURE {
        return over_random >= least;
    }
    let mut usual = tree.nodes[split.children.clone()].iter().filter_map(|child| Some(usual(tree.current(child))?.0));
    let differ = usual.next().is_some_and(|first| usual.any(|action| action != first));
    let over_favourite = split.evidence - tree.plain_evidence.max(0.0);
    if differ {
        over_random >= least - libm::logf(DIFFERING_DISCOUNT) && over_favourite >= 0.0
    } else {
        over_random.min(over_favourite) >= least
    }
}

/// Whether `action` is clearly rarer when any one of several conditions fails and the others hold.
fn needs_each(tree: &Tree, conditions: &[Condition], action: Label) -> bool {
    let tally_without = |failing: Option<usize>| {
        let matches = |occasion: &&Occasion| {
            let holds =
                conditions.iter().map(|&(feature, value)| tree.features.value(occasion.event, feature) == value);
            holds.enumerate().all(|(at, holds)| holds != (failing == Some(at)))
        };
        tally(tree.occasions(&tree.nodes[0]).iter().filter(matches), action)
    };
    conditions.len() < 2 || {
        let (count, total) = tally_without(None);
        (0..conditions.len()).map(Some).map(tally_without).all(|(other_count, other_total)| {
            let rate = (count + other_count) as f32 / (total + other_total) as f32;
            count * other_total > other_count * total
                && gain(count, total, rate) + gain(other_count, other_total, rate) >= LEAST_CONTRAST
        })
    }
}

/// The action of clearly more than half of `occasions`, with its count and their total.
fn usual(occasions: &[Occasion]) -> Option<(Label, u32, u32)> {
    // Boyer and Moore's majority vote.
    let vote = |(leader, lead): (Option<Label>, u32), occasion: &Occasion| match Some(occasion.action) {
        action if lead == 0 || action == leader => (action, lead + 1),
        _ => (leader, lead - 1),
    };
    let action = occasions.iter().fold((None, 0), vote).0?;
    let (count, total) = tally(occasions.iter(), action);
    is_usual(count, total).then_some((action, count, total))
}

fn tally<'a>(occasions: impl Iterator<Item = &'a Occasion>, action: Label) -> (u32, u32) {
    occasions.fold((0, 0), |(count, total), occasion| (count + u32::from(occasion.action == action), total + 1))
}

/// Whether `count` is a standard deviation more than half of `total`.
fn is_usual(count: u32, total: u32) -> bool {
    count >= LEAST_COUNT && (2 * count) as f32 - total as f32 >= (total as f32).sqrt()
}

/// The log likelihood ratio of `count` in `total` at its own rate, over that at `rate`.
fn gain(count: u32, total: u32, rate: f32) -> f32 {
    let term = |count: u32, rate: f32| count as f32 * libm::logf(count.max(1) as f32 / (total as f32 * rate));
    term(count, rate) + term(total - count, 1.0 - rate)
}
