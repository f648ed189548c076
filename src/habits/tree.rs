//! One player's events, split by the features that best explain their actions.
//!
//! It is a weighted context tree: each node mixes its own prediction with those of several splits, by their evidence.
//! A split is judged on all its values together, so three attacks with a habit each vouch for one another.

use std::ops::Range;

use smallvec::SmallVec;

use super::features::{Features, MAX_FEATURES, NO_FEATURE};
use super::names::Names;
use super::player::Player;
use super::runs::{Occasion, RUNS, Runs};
use crate::{Label, Labels};

/// The most literals that a context has.
pub(super) const DEPTH: usize = 3;
/// At each depth: the splits that a node keeps, and how many of those are split further.
const BEAM: [(usize, usize); DEPTH] = [(6, 3), (2, 2), (1, 0)];
/// The most nodes that hold one event, under [`BEAM`].
const COPIES: usize = 1 + 6 + 3 * 2 + 3 * 2;
/// At each depth, the prior chance that a node needs splitting.
const SPLITS: [f32; DEPTH] = [0.65, 0.2, 0.1];
/// A node below the root needs this many occasions to be split.
const LEAST_TO_SPLIT: usize = 8;
/// The occasions that a parent's prediction counts for in its child's.
const SMOOTHING: f32 = 1.0;
/// The same for the root, whose parent picks actions evenly. A few events must not colour every context.
const ROOT_SMOOTHING: f32 = 100.0;
/// After `n` events, a player is taken to have this many actions ÷ (`n` + 1) that they have not shown.
const UNSEEN: f32 = 6.0;

/// A context: the events in which some features have given values.
#[derive(Clone, Debug)]
pub(super) struct Node {
    /// Its value of the feature that its parent was split by.
    pub value: u16,
    pub occasions: Range<usize>,
    pub runs: Runs,
    /// The first event since the last clear change.
    pub since: u16,
    /// The log Bayes factor of its predictions over its parent's.
    pub evidence: f32,
    pub splits: Range<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Split {
    pub feature: usize,
    pub children: Range<usize>,
    /// The log Bayes factor of its children over their parent.
    pub evidence: f32,
    /// The chance that it is the right way to predict its parent's events.
    pub weight: f32,
}

#[derive(Debug)]
pub(super) struct Tree {
    pub features: Features,
    /// The root is first. There is none without an event.
    pub nodes: Vec<Node>,
    pub splits: Vec<Split>,
    /// The player's different actions, in order of first use.
    pub actions: Vec<Label>,
    /// The chance of an action before counting any.
    pub base_chance: f32,
    /// The evidence for splitting the root by no feature.
    pub plain_evidence: f32,
    occasions: Vec<Occasion>,
    hazard: f32,
    /// Zeros between uses: the counts of each action, and the size and end of each value's group.
    counts: Box<[[u16; RUNS]]>,
    groups: Box<[(u16, u16)]>,
}

impl Tree {
    pub fn new(capacity: usize) -> Self {
        Self {
            features: Features::new(capacity),
            nodes: Vec::with_capacity(Self::most_nodes(capacity)),
            splits: Vec::with_capacity(Self::most_nodes(capacity)),
            actions: Vec::with_capacity(capacity),
            base_chance: 0.0,
            plain_evidence: 0.0,
            occasions: Vec::with_capacity(capacity * (COPIES + 1)),
            hazard: 0.0,
            counts: vec![[0; RUNS]; Labels::MAX].into(),
            groups: vec![(0, 0); Labels::MAX + 1].into(),
        }
    }

    /// Room for the root's splits whatever their values, and for as many again below.
    pub fn most_nodes(events: usize) -> usize {
        events * BEAM[0].0 * 2
    }

    pub fn fit(&mut self, player: Option<&Player>, names: &Names, hazard: f32) {
        self.nodes.clear();
        self.splits.clear();
        self.actions.clear();
        self.occasions.clear();
        let Some(player) = player.filter(|player| player.len() > 0) else { return };
        self.features.fit(player, names);
        for &(_, action) in player.events() {
            if std::mem::replace(&mut self.counts[action.index()][0], 1) == 0 {
                self.actions.push(action);
            }
        }
        self.actions.iter().for_each(|action| self.counts[action.index()][0] = 0);
        let choices = (self.actions.len() as f32 + UNSEEN / (player.len() + 1) as f32).max(2.0);
        let chance = 1.0 / choices;
        self.base_chance = chance;
        let occasions = (0..).zip(player.events()).map(|(event, &(_, action))| Occasion { event, action, chance });
        self.occasions.extend(occasions);
        // The root is only a backdrop. Its children follow changes.
        self.hazard = 0.0;
        self.add_node(0, 0..player.len(), ROOT_SMOOTHING, 0);
        self.hazard = hazard;
        self.grow(0, 0);
    }

    pub fn occasions(&self, node: &Node) -> &[Occasion] {
        &self.occasions[node.occasions.clone()]
    }

    /// The node's occasions since the last clear change.
    pub fn current(&self, node: &Node) -> &[Occasion] {
        let all = self.occasions(node);
        &all[all.partition_point(|occasion| occasion.event < node.since)..]
    }

    /// What each of the node's occasions adds to the chance of its action. The rest is the parent's share.
    pub fn votes(&self, node: &Node) -> impl Iterator<Item = (Label, f32)> {
        let all = self.occasions(node);
        all.iter().enumerate().map(|(at, occasion)| (occasion.action, node.runs.vote(at, all.len())))
    }

    /// Splits a node, and returns the log Bayes factor of the mixture over the node alone.
    fn grow(&mut self, node: usize, depth: usize) -> f32 {
        let mut ranked = SmallVec::<[(usize, f32); MAX_FEATURES]>::new();
        for feature in (0..self.features.len()).filter(|&feature| depth == 0 || feature != NO_FEATURE) {
            let (nodes, occasions) = (self.nodes.len(), self.occasions.len());
            ranked.extend(self.split(node, feature).map(|split| (feature, split.evidence)));
            self.nodes.truncate(nodes);
            self.occasions.truncate(occasions);
        }
        if ranked.is_empty() {
            return 0.0;
        }
        if depth == 0 {
            self.plain_evidence = ranked[0].1;
        }
        ranked.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        let ((kept, deepened), first) = (BEAM[depth], self.splits.len());
        for &(feature, _) in ranked.iter().take(kept) {
            let split = self.split(node, feature);
            self.splits.extend(split);
        }
        let splits = first..self.splits.len();
        // A pair of literals may matter where neither does alone. A third is sought only beside a useful second.
        let mut left = deepened;
        for (rank, at) in splits.clone().enumerate() {
            if left > 0 && self.splits[at].feature != NO_FEATURE && (depth == 0 || self.splits[at].evidence > 0.0) {
                left -= 1;
                for child in self.splits[at].children.clone() {
                    if self.nodes[child].occasions.len() >= LEAST_TO_SPLIT {
                        ranked[rank].1 += self.grow(child, depth + 1);
                    }
                }
            }
        }
        let prior = SPLITS[depth];
        let odds = |feature| self.features.odds(feature);
        let all_odds: f32 = ranked.iter().map(|entry| odds(entry.0)).sum();
        let most = ranked.iter().fold(0.0, |most, entry| entry.1.max(most));
        let weight =
            |&(feature, evidence): &(usize, f32)| prior * odds(feature) / all_odds * libm::expf(evidence - most);
        let total = (1.0 - prior) * libm::expf(-most) + ranked.iter().map(weight).sum::<f32>();
        for (split, entry) in self.splits[splits.clone()].iter_mut().zip(&ranked) {
            split.weight = weight(entry) / total;
        }
        self.nodes[node].splits = splits;
        most + libm::logf(total)
    }

    /// Adds a child for each value of `feature`, unless that would tell nothing or there is no room.
    fn split(&mut self, node: usize, feature: usize) -> Option<Split> {
        let Node { occasions: parent, since, .. } = self.nodes[node].clone();
        let value = |occasion: Occasion| usize::from(self.features.value(occasion.event, feature));
        let mut values = 0;
        for &occasion in &self.occasions[parent.clone()] {
            let (size, _) = &mut self.groups[value(occasion)];
            values += usize::from(*size == 0);
            *size += 1;
        }
        // A counting sort, which leaves groups in order of first use and each in order of time.
        let (first, mut placed) = (self.occasions.len(), 0);
        self.occasions.extend_from_within(parent.clone());
        for at in parent.clone() {
            let occasion = self.occasions[at];
            let (size, end) = &mut self.groups[value(occasion)];
            if *end == 0 {
                (*end, placed) = (placed, placed + *size);
            }
            self.occasions[first + usize::from(*end)] = occasion;
            *end += 1;
        }
        let is_id = parent.len() > LEAST_TO_SPLIT && values * 4 > parent.len() * 3;
        let has_room = self.nodes.len() + values <= Self::most_nodes(self.nodes[0].occasions.len());
        let is_useful = (values > 1 || feature == NO_FEATURE) && !is_id && has_room;
        let (first_child, mut start, mut evidence) = (self.nodes.len(), first, 0.0);
        while start < self.occasions.len() {
            let value = self.features.value(self.occasions[start].event, feature);
            let end = first + usize::from(std::mem::take(&mut self.groups[usize::from(value)]).1);
            if is_useful {
                evidence += self.add_node(value, start..end, SMOOTHING, since);
            }
            start = end;
        }
        if !is_useful {
            self.occasions.truncate(first);
        }
        is_useful.then_some(Split { feature, children: first_child..self.nodes.len(), evidence, weight: 0.0 })
    }

    /// Returns the node's evidence.
    fn add_node(&mut self, value: u16, occasions: Range<usize>, smoothing: f32, parent_since: u16) -> f32 {
        let all = &mut self.occasions[occasions.clone()];
        let (runs, evidence) = Runs::follow(all, smoothing, self.hazard, &mut self.counts);
        let start = runs.start(all.partition_point(|occasion| occasion.event < parent_since));
        let since = all[start.min(all.len() - 1)].event;
        self.nodes.push(Node { value, occasions, runs, since, evidence, splits: 0..0 });
        evidence
    }
}
