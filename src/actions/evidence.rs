//! The numbers that speak for or against each action, as the answer to one question.

use super::contexts::{BY_AGE, BY_FLIGHT, CONTEXTS, Context, Question};
use super::counts::Tally;
use super::future::When;
use super::knowledge::Knowledge;
use super::measures::Measure::*;
use super::nominees::Nominee;
use super::portraits::{self, Cues, Portrait, Portraits};
use super::recall::{Recall, WITNESSES};
use super::rough;
use super::scene::{Scene, Style};
use crate::Label;

/// The parts of the evidence: shares, other numbers for any action, and numbers for keeping the current one.
const SHARES: usize = CONTEXTS + 5;
const GENERAL: usize = 7;
const STAYING: usize = 9;
/// Bodily play has three more, each named after the method that gives it.
const LASTING: usize = 9;
const PORTRAYED: usize = 8;
const SEASONED: usize = 4;
pub(super) const EVIDENCE: usize = SHARES + GENERAL + STAYING + LASTING + PORTRAYED + SEASONED;
/// Where some of the numbers are: the witnesses' weight, the share of the current action's successors, and the chance
/// under the contexts that are believed.
pub(super) const WEIGHT: usize = CONTEXTS;
const SUCCESSORS: usize = SHARES - 1;
pub(super) const BELIEVED: usize = SHARES + 1;

pub(super) type Tallies<'a> = [Option<&'a Tally>; CONTEXTS];

/// What the evidence for every action has in common.
pub(super) struct Inquiry<'a> {
    scene: &'a Scene,
    question: Question,
    pub tallies: Tallies<'a>,
    /// What has replaced the current action before.
    successors: Option<&'a Tally>,
    beliefs: Option<[f32; CONTEXTS]>,
    portraits: &'a Portraits,
    cues: Cues,
    /// How well the cues fit play in general.
    usual_fit: [f32; 2],
    /// Each of these is roughly from -1 to 1: how like the cases are, how often the action has been seen to end,
    /// and how far ahead the question is.
    confidence: f32,
    experience: f32,
    distance: f32,
    /// Beats from the end of a flight to the time in question.
    past_landing: f32,
}

impl<'a> Inquiry<'a> {
    pub fn new(recall: &'a Recall, question: Question, when: When, knowledge: &'a Knowledge) -> Self {
        let (scene, counts, portraits) = (&recall.scene, &knowledge.counts, &knowledge.portraits);
        let (successors, cues) = (counts.get(&Context::successors(scene)), portraits::cues(scene));
        Self {
            scene,
            question,
            tallies: counts.get_all(&Context::all(scene, question)),
            successors,
            beliefs: beliefs(scene, question, knowledge),
            portraits,
            cues,
            usual_fit: portraits.usual.fit(&cues, &portraits.usual),
            confidence: 0.15 * rough::log2(37.0 * recall.likeness + 1e-3),
            experience: 0.3 * rough::log2(1.0 + successors.map_or(0.0, Tally::total)) - 0.7,
            distance: if question == Question::Change { 0.0 } else { 0.5 * rough::log2(when.beats / 5.0) },
            past_landing: when.beats - scene.measures.get(Landing),
        }
    }

    pub fn evidence(&self, nominee: &Nominee) -> [f32; EVIDENCE] {
        let (scene, action) = (self.scene, nominee.action);
        let mut evidence = [0.0; EVIDENCE];
        let (shares, rest) = evidence.split_at_mut(SHARES);
        let (general, rest) = rest.split_at_mut(GENERAL);
        let (staying, rest) = rest.split_at_mut(STAYING);
        let (lasting, rest) = rest.split_at_mut(LASTING);
        let (portrayed, seasoned) = rest.split_at_mut(PORTRAYED);

        let share = |tally: Option<&Tally>| tally.map_or(0.0, |tally| tally.count(action) / (tally.total() + 2.0));
        shares.iter_mut().zip(self.tallies).for_each(|(slot, tally)| *slot = share(tally));
        let Nominee { weight, votes, sooner, sequel, .. } = *nominee;
        shares[CONTEXTS..].copy_from_slice(&[weight, votes / WITNESSES as f32, sooner, sequel, share(self.successors)]);
        let by_age = shares[BY_AGE];
        // From 0 for nothing to about 2 for the whole.
        shares.iter_mut().for_each(|share| *share = gentle(1.0 + 50.0 * *share));

        general.copy_from_slice(&[
            1.0,
            self.believed(action),
            weight,
            shares[WEIGHT] * self.confidence,
            self.confidence,
            self.experience,
            f32::from(action == scene.changes[1]),
        ]);
        let stays = action == scene.action();
        if stays {
            staying.copy_from_slice(&self.staying());
        }
        if let Some(portrait) = self.portraits.get(action).filter(|_| scene.style == Style::Bodily) {
            if stays {
                lasting.copy_from_slice(&self.lasting(portrait, shares));
            }
            portrayed.copy_from_slice(&self.portrayed(portrait, stays));
            seasoned.copy_from_slice(&self.seasoned(by_age, shares));
        }
        evidence
    }

    fn believed(&self, action: Label) -> f32 {
        let Some(beliefs) = self.beliefs else { return 0.0 };
        let chances = chances(&self.tallies, action);
        let chance: f32 = chances.iter().zip(beliefs).map(|(chance, belief)| chance * belief).sum();
        2.0 + 0.35 * libm::log2f(0.001 + chance)
    }

    fn staying(&self) -> [f32; STAYING] {
        let (held, of) = (self.scene.held(), |which| self.scene.measures.get(which));
        let landed = of(Airborne) * (0.5 + 0.25 * self.past_landing).clamp(0.0, 1.0);
        [
            1.0,
            self.experience,
            self.confidence,
            self.distance,
            gentle(1.0 + held),
            landed,
            of(Airborne) - landed,
            self.scene.closeness(),
            f32::from(of(Unhurt) <= held),
        ]
    }

    /// What makes any action of a body last. This is most of what is known of one that is new.
    fn lasting(&self, portrait: &Portrait, shares: &[f32]) -> [f32; LASTING] {
        let of = |which| self.scene.measures.get(which);
        [
            0.5 * of(Climb),
            0.5 * of(Drop),
            0.5 * of(Closing) - 0.8,
            0.5 * of(RivalReeling) - 0.6,
            8.0 / (4.0 + of(Unhurt)) - 0.5,
            f32::from(portrait.is_blank()),
            2.0 * gentle((self.scene.held() + 5.0) / portrait.length()),
            shares[BY_AGE] - 1.4,
            shares[BY_FLIGHT] - 1.0,
        ]
    }

    /// How well the scene suits what an action is like.
    fn portrayed(&self, portrait: &Portrait, stays: bool) -> [f32; PORTRAYED] {
        let before = if self.question == Question::Change { &portrait.run_up } else { &portrait.lead_up };
        let fit = before.fit(&self.cues, &self.portraits.usual);
        let [rival, flight] = [0, 1].map(|group| (0.2 * (fit[group] - self.usual_fit[group])).clamp(-3.0, 3.0));
        let (airborne, is_new) = (self.scene.measures.get(Airborne), f32::from(!stays));
        let just_landed = airborne * (1.0 - (self.past_landing - 1.5).abs() / 3.0).max(0.0);
        let landed = airborne * (self.past_landing / 3.0).clamp(-1.0, 1.0);
        [
            rival,
            flight,
            flight * self.experience,
            2.0 * portrait.starts_on_landing.share * just_landed,
            2.0 * portrait.starts_when_hurt.share,
            portrait.starts_when_hurt.share * (self.scene.measures.get(Closing) - 1.5),
            is_new * portrait.is_grounded.share * landed,
            is_new * (gentle(portrait.length()) - 0.7),
        ]
    }

    /// Shares that mean more, or less, once the current action is familiar.
    fn seasoned(&self, by_age: f32, shares: &[f32]) -> [f32; SEASONED] {
        let [weight, age, successors] = [WEIGHT, BY_AGE, SUCCESSORS].map(|which| shares[which] * self.experience);
        [2.0 * by_age, weight, age, successors]
    }
}

/// A logarithm that keeps evidence to about unit size.
fn gentle(value: f32) -> f32 {
    0.35 * rough::log2(value)
}

/// The chance of `action` under each context. One that is seldom seen leans on the first, which is the most general.
pub(super) fn chances(tallies: &Tallies, action: Label) -> [f32; CONTEXTS] {
    let smooth = |tally: Option<&Tally>, prior: f32, strength: f32| {
        tally.map_or(prior, |tally| (tally.count(action) + strength * prior) / (tally.total() + strength))
    };
    let general = smooth(tallies[0], 0.2, 2.0);
    std::array::from_fn(|shape| if shape == 0 { general } else { smooth(tallies[shape], general, 1.5) })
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
