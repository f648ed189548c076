//! What a player will do, given some literals.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::features::{ABSENT, MAX_FEATURES};
use super::names::Names;
use super::tree::{DEPTH, Node, Tree};
use crate::cases::View;
use crate::{Label, Labels};

/// A branch with less weight than this is left to its parent.
const NEGLIGIBLE: f32 = 1e-4;

/// An action that a player may take.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guess<'a> {
    /// The action.
    pub action: &'a str,
    /// Its chance. Those of all guesses leave a little for actions not yet seen.
    pub chance: f64,
    /// How many of `total` had this action.
    pub count: u32,
    /// The occasions that agree in the literals that matter, since the player last changed. Seeds are not counted.
    pub total: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    chance: f32,
    count: u32,
    /// Its place among the candidates, from 1.
    rank: u16,
}

/// The part of a question that one node rests on.
#[derive(Clone, Debug, Default)]
struct Context {
    /// Features and their values.
    values: SmallVec<[(usize, u16); DEPTH]>,
    /// Whether the node also depends on a feature that the question leaves open.
    is_partial: bool,
}

/// The latest answer, in memory that is reused.
#[derive(Debug)]
pub(super) struct Answer {
    /// By label.
    tallies: Box<[Tally]>,
    candidates: Vec<Label>,
    total: u32,
    /// The context with the most weight, and its first event that counts.
    heaviest: (f32, Context, u16),
}

impl Answer {
    pub fn new() -> Self {
        let tallies = vec![Tally::default(); Labels::MAX].into();
        Self { tallies, candidates: Vec::with_capacity(Labels::MAX), total: 0, heaviest: Default::default() }
    }

    pub fn ask(&mut self, tree: &Tree, given: &View) {
        self.candidates.drain(..).for_each(|action| self.tallies[action.index()] = Tally::default());
        (self.total, self.heaviest) = Default::default();
        let Some(root) = tree.nodes.first() else { return };
        let rest = self.visit(tree, root, 1.0, &tree.features.values_of(given), &Context::default());
        tree.actions.iter().for_each(|&action| self.add(action, rest * tree.base_chance));

        let (_, context, since) = &self.heaviest;
        for occasion in &tree.occasions(root)[usize::from(*since)..] {
            if context.values.iter().all(|&(feature, value)| tree.features.value(occasion.event, feature) == value) {
                self.tallies[occasion.action.index()].count += 1;
                self.total += 1;
            }
        }
    }

    pub fn add(&mut self, action: Label, chance: f32) {
        let tally = &mut self.tallies[action.index()];
        if tally.rank == 0 {
            self.candidates.push(action);
            tally.rank = self.candidates.len() as u16;
        }
        tally.chance += chance;
    }

    pub fn scale(&mut self, factor: f32) {
        self.candidates.iter().for_each(|action| self.tallies[action.index()].chance *= factor);
    }

    /// Likeliest first.
    pub fn guesses<'a>(&'a mut self, names: &'a Names) -> impl ExactSizeIterator<Item = Guess<'a>> {
        let (tallies, total) = (&self.tallies, self.total);
        self.candidates.sort_unstable_by_key(|action| {
            let Tally { chance, rank, .. } = tallies[action.index()];
            (Reverse(chance.to_bits()), rank)
        });
        self.candidates.iter().map(move |&action| {
            let Tally { chance, count, .. } = tallies[action.index()];
            Guess { action: names.action(action), chance: chance.min(1.0).into(), count, total }
        })
    }

    /// Spreads `weight` over the actions as `node` and its splits predict, and returns what is left to its parent.
    fn visit(&mut self, tree: &Tree, node: &Node, weight: f32, given: &[u16; MAX_FEATURES], context: &Context) -> f32 {
        if weight < NEGLIGIBLE {
            return weight;
        }
        let splits = &tree.splits[node.splits.clone()];
        let mut own = weight * (1.0 - splits.iter().map(|split| split.weight).sum::<f32>()).max(0.0);
        self.consider(own, context, if context.is_partial { 0 } else { node.since });
        for split in splits {
            let (weight, value) = (weight * split.weight, given[split.feature]);
            let children = &tree.nodes[split.children.clone()];
            let share = |child: &Node| child.occasions.len() as f32 / node.occasions.len() as f32;
            let child = children.iter().find(|child| child.value == value);
            let mut context = context.clone();
            // Leaving out a feature that events nearly always mention means "whatever it is", and not "none".
            if value == ABSENT && child.is_none_or(|child| share(child) < 0.1) {
                context.is_partial = true;
                for child in children {
                    own += self.visit(tree, child, weight * share(child), given, &context);
                }
                continue;
            }
            context.values.push((split.feature, value));
            own += match child {
                Some(child) => self.visit(tree, child, weight, given, &context),
                None => {
                    self.consider(weight, &context, 0);
                    weight
                }
            };
        }
        tree.votes(node).for_each(|(action, vote)| self.add(action, own * vote));
        own * node.runs.parent_share(node.occasions.len())
    }

    fn consider(&mut self, weight: f32, context: &Context, since: u16) {
        if weight > self.heaviest.0 {
            self.heaviest = (weight, context.clone(), since);
        }
    }
}
