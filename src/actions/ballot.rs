//! The few actions worth considering for one question, with the evidence for each.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use super::body::measure;
use super::contexts::{CONTEXTS, Context, Question};
use super::counts::Tally;
use super::future::When;
use super::knowledge::Knowledge;
use super::nominees::{Nominee, Nominees};
use super::recall::{Recall, WITNESSES};
use super::scene::{NOTHING, Scene, Style};
use crate::Label;
use crate::behaviour::Choice;

/// The most actions on a ballot.
pub(super) const CANDIDATES: usize = 12;
/// How many numbers speak for or against each.
pub(super) const EVIDENCE: usize = 32;
/// How many of those are shares, which count by their logarithm.
const SHARES: usize = CONTEXTS + 5;
/// Where two of them are: the witnesses' weight, and the chance under the contexts that are believed.
pub(super) const WEIGHT: usize = CONTEXTS;
pub(super) const BELIEVED: usize = SHARES + 1;
/// Evidence is stored in whole multiples of this.
const GRAIN: f32 = 1.0 / 32.0;

type Tallies<'a> = [Option<&'a Tally>; CONTEXTS];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Ballot {
    /// Then [`NOTHING`].
    actions: [Label; CANDIDATES],
    evidence: [[i8; EVIDENCE]; CANDIDATES],
}

impl Ballot {
    pub fn new(recall: &Recall, question: Question, when: When, knowledge: &Knowledge) -> Self {
        let setting = Setting::new(recall, question, when, knowledge);
        let habits = [0, 1, 6].map(|shape| setting.tallies[shape]);
        let nominees = Nominees::gather(recall, question, when, &knowledge.counts, habits);
        let mut ballot = Self { actions: [NOTHING; CANDIDATES], evidence: [[0; EVIDENCE]; CANDIDATES] };
        for (place, nominee) in nominees.best::<CANDIDATES>(question).enumerate() {
            ballot.actions[place] = nominee.action;
            ballot.evidence[place]
                .iter_mut()
                .zip(setting.evidence(nominee))
                .for_each(|(stored, value)| *stored = pack(value));
        }
        ballot
    }

    fn entries(&self) -> impl Iterator<Item = (Label, [f32; EVIDENCE])> {
        let used = self.actions.iter().zip(&self.evidence).take_while(|&(&action, _)| action != NOTHING);
        used.map(|(&action, stored)| {
            let mut evidence = [0.0; EVIDENCE];
            evidence.iter_mut().zip(stored).for_each(|(value, &stored)| *value = f32::from(stored) * GRAIN);
            (action, evidence)
        })
    }

    /// Each action's odds against all that are not on the ballot.
    pub fn odds(&self, judge: &Choice<EVIDENCE>) -> impl Iterator<Item = (Label, f32)> {
        self.entries().map(|(action, evidence)| (action, judge.odds(&evidence)))
    }

    pub fn teach(&self, judge: &mut Choice<EVIDENCE>, answer: Label, rate: f32) {
        let mut entries = [(NOTHING, [0.0; EVIDENCE]); CANDIDATES];
        let count = entries.iter_mut().zip(self.entries()).map(|(slot, entry)| *slot = entry).count();
        judge.learn(entries[..count].iter().map(|(action, evidence)| (evidence, *action == answer)), rate);
    }
}

/// What the evidence for every action on one ballot has in common.
struct Setting<'a> {
    scene: &'a Scene,
    tallies: Tallies<'a>,
    /// What has replaced the current action before.
    successors: Option<&'a Tally>,
    beliefs: Option<[f32; CONTEXTS]>,
    /// Each of these is roughly from -1 to 1: how like the cases are, how often the action has been seen to end,
    /// and how far ahead the question is.
    confidence: f32,
    experience: f32,
    distance: f32,
    /// The chance that a flight will be over by then.
    landed: f32,
}

impl<'a> Setting<'a> {
    fn new(recall: &'a Recall, question: Question, when: When, knowledge: &'a Knowledge) -> Self {
        let (scene, counts) = (&recall.scene, &knowledge.counts);
        let successors = counts.get(&Context::successors(scene));
        let past_landing = when.beats - scene.measure(measure::LANDING);
        Self {
            scene,
            tallies: Context::all(scene, question).map_or([None; _], |all| from_fn(|shape| counts.get(&all[shape]))),
            successors,
            beliefs: beliefs(scene, question, knowledge),
            confidence: 0.15 * rough_log(recall.odds * 1e-6 + 1e-3),
            experience: 0.3 * rough_log(1.0 + successors.map_or(0.0, Tally::total)) - 0.7,
            distance: if question == Question::Change { 0.0 } else { 0.5 * rough_log(when.beats / 5.0) },
            landed: scene.measure(measure::AIRBORNE) * (0.5 + 0.25 * past_landing).clamp(0.0, 1.0),
        }
    }

    #[inline]
    fn evidence(&self, nominee: &Nominee) -> [f32; EVIDENCE] {
        let (scene, action) = (self.scene, nominee.action);
        let share = |tally: Option<&Tally>| tally.map_or(0.0, |tally| tally.count(action) / (tally.total() + 2.0));
        let mut evidence = [0.0; EVIDENCE];
        let (shares, rest) = evidence.split_at_mut(SHARES);
        shares.iter_mut().zip(self.tallies).for_each(|(slot, tally)| *slot = share(tally));
        let votes = nominee.votes / WITNESSES as f32;
        shares[CONTEXTS..].copy_from_slice(&[
            nominee.weight,
            votes,
            nominee.sooner,
            nominee.sequel,
            share(self.successors),
        ]);
        // From 0 for nothing to about 2 for the whole.
        shares.iter_mut().for_each(|share| *share = 0.35 * rough_log(1.0 + 50.0 * *share));

        let believed = self.beliefs.map_or(0.0, |beliefs| {
            let chance: f32 =
                chances(&self.tallies, action).iter().zip(beliefs).map(|(chance, belief)| chance * belief).sum();
            2.0 + 0.35 * libm::log2f(0.001 + chance)
        });
        let stays = f32::from(action == scene.action());
        rest.copy_from_slice(&[
            1.0,
            believed,
            nominee.weight,
            shares[WEIGHT] * self.confidence,
            self.confidence,
            self.experience,
            f32::from(action == scene.changes[1]),
            f32::from(action == scene.changes[2]),
            stays,
            stays * self.experience,
            stays * self.confidence,
            stays * self.distance,
            stays * 0.35 * rough_log(1.0 + scene.held()),
            stays * self.landed,
            stays * (scene.measure(measure::AIRBORNE) - self.landed),
            stays * scene.closeness(),
            stays * f32::from(scene.measure(measure::UNHURT) <= scene.held()),
        ]);
        evidence
    }
}

/// The chance of `action` under each context. One that is seldom seen leans on the first, which is the most general.
pub(super) fn chances(tallies: &Tallies, action: Label) -> [f32; CONTEXTS] {
    let smooth = |tally: Option<&Tally>, prior: f32, strength: f32| {
        tally.map_or(prior, |tally| (tally.count(action) + strength * prior) / (tally.total() + strength))
    };
    let general = smooth(tallies[0], 0.2, 2.0);
    from_fn(|shape| if shape == 0 { general } else { smooth(tallies[shape], general, 1.5) })
}

/// How far each context is believed for this player: in proportion to the likelihood of their recent play under it.
///
/// Bodily play has no use for this, as no one context explains it.
fn beliefs(scene: &Scene, question: Question, knowledge: &Knowledge) -> Option<[f32; CONTEXTS]> {
    let owner =
        knowledge.owners.get(scene.owner).filter(|_| scene.style != Style::Bodily && question != Question::Between)?;
    let records = owner.records[question.kind()];
    let best = records.into_iter().fold(f32::MIN, f32::max);
    let likelihoods = records.map(|record| libm::expf(record - best));
    let total: f32 = likelihoods.iter().sum();
    Some(likelihoods.map(|likelihood| likelihood / total))
}

/// Roughly log₂, read from the bits: exact at powers of two and straight between them, which is all that evidence needs.
fn rough_log(value: f32) -> f32 {
    (value.to_bits() as i32).wrapping_sub(1f32.to_bits() as i32) as f32 / (1 << 23) as f32
}

/// Rounds to the grain. Adding 1.5 × 2²³ leaves the whole number in the lowest bits, which vectorises where `as` does not.
fn pack(value: f32) -> i8 {
    ((value / GRAIN).clamp(-127.0, 127.0) + 12_582_912.0).to_bits() as i8
}
