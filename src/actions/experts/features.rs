//! The numbers that speak for or against each action, as the answer to one question.

use super::candidates::Candidate;
use super::neighbourhood::{NEIGHBOURS, Neighbourhood};
use crate::Label;
use crate::actions::intake::clock::When;
use crate::actions::intake::measures::Measure::*;
use crate::actions::intake::scene::{Mode, Scene};
use crate::actions::memory::Memory;
use crate::actions::memory::context::{BY_AGE, BY_FLIGHT, CONTEXTS, Context};
use crate::actions::memory::counts::{Tallies, Tally, chances};
use crate::actions::memory::profiles::{Cues, Profile, Profiles, cues};
use crate::actions::memory::question::Question;
use crate::learn::lanes::rough_log2;

/// The parts of the features: shares, other numbers for any action, and numbers for keeping the current one.
const SHARES: usize = CONTEXTS + 5;
const GENERAL: usize = 7;
const STAYING: usize = 9;
/// Placed play has three more, each named after the method that gives it.
const LASTING: usize = 9;
const SUITABILITY: usize = 8;
const WITH_EXPERIENCE: usize = 4;
pub const FEATURES: usize = SHARES + GENERAL + STAYING + LASTING + SUITABILITY + WITH_EXPERIENCE;
pub const FEATURE_NAMES: [&str; 0] = [];
/// Where some of the numbers are: the neighbours' weight, the share of the current action's successors, and the chance
/// under the contexts that are averaged.
pub const WEIGHT: usize = CONTEXTS;
const SUCCESSORS: usize = SHARES - 1;
pub const AVERAGED: usize = SHARES + 1;

/// What the features for every action has in common.
pub struct FeatureExtractor<'a> {
    scene: &'a Scene,
    question: Question,
    pub tallies: Tallies<'a>,
    /// What has replaced the current action before.
    successors: Option<&'a Tally>,
    posterior: Option<[f32; CONTEXTS]>,
    profiles: &'a Profiles,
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

impl<'a> FeatureExtractor<'a> {
    pub fn new(neighbourhood: &'a Neighbourhood, question: Question, when: When, memory: &'a Memory) -> Self {
        let (scene, counts, profiles) = (&neighbourhood.scene, &memory.counts, &memory.profiles);
        let (successors, cues) = (counts.get(&Context::successors(scene)), cues(scene));
        Self {
            scene,
            question,
            tallies: counts.get_all(&Context::all(scene, question)),
            successors,
            posterior: posterior(scene, question, memory),
            profiles,
            cues,
            usual_fit: profiles.usual.fit(&cues, &profiles.usual),
            confidence: 0.15 * rough_log2(37.0 * neighbourhood.similarity + 1e-3),
            experience: 0.3 * rough_log2(1.0 + successors.map_or(0.0, Tally::total)) - 0.7,
            distance: if question == Question::Change { 0.0 } else { 0.5 * rough_log2(when.beats / 5.0) },
            past_landing: when.beats - scene.measures.get(Landing),
        }
    }

    pub fn features(&self, candidate: &Candidate) -> [f32; FEATURES] {
        let (scene, action) = (self.scene, candidate.action);
        let mut features = [0.0; FEATURES];
        let (shares, rest) = features.split_at_mut(SHARES);
        let (general, rest) = rest.split_at_mut(GENERAL);
        let (staying, rest) = rest.split_at_mut(STAYING);
        let (lasting, rest) = rest.split_at_mut(LASTING);
        let (suitability, with_experience) = rest.split_at_mut(SUITABILITY);

        let share = |tally: Option<&Tally>| tally.map_or(0.0, |tally| tally.count(action) / (tally.total() + 2.0));
        shares.iter_mut().zip(self.tallies).for_each(|(slot, tally)| *slot = share(tally));
        let Candidate { weight, votes, sooner, continuation, .. } = *candidate;
        shares[CONTEXTS..].copy_from_slice(&[
            weight,
            votes / NEIGHBOURS as f32,
            sooner,
            continuation,
            share(self.successors),
        ]);
        let by_age = shares[BY_AGE];
        // From 0 for nothing to about 2 for the whole.
        shares.iter_mut().for_each(|share| *share = scaled_log(1.0 + 50.0 * *share));

        general.copy_from_slice(&[
            1.0,
            self.averaged(action),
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
        if let Some(profile) = self.profiles.get(action).filter(|_| scene.mode == Mode::Placed) {
            if stays {
                lasting.copy_from_slice(&self.lasting(profile, shares));
            }
            suitability.copy_from_slice(&self.suitability(profile, stays));
            with_experience.copy_from_slice(&self.with_experience(by_age, shares));
        }
        features
    }

    fn averaged(&self, action: Label) -> f32 {
        let Some(posterior) = self.posterior else { return 0.0 };
        let chances = chances(&self.tallies, action);
        let chance: f32 = chances.iter().zip(posterior).map(|(chance, share)| chance * share).sum();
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
            scaled_log(1.0 + held),
            landed,
            of(Airborne) - landed,
            self.scene.closeness(),
            f32::from(of(Unhurt) <= held),
        ]
    }

    /// What makes any action of a body last. This is most of what is known of one that is new.
    fn lasting(&self, profile: &Profile, shares: &[f32]) -> [f32; LASTING] {
        let of = |which| self.scene.measures.get(which);
        [
            0.5 * of(Climb),
            0.5 * of(Drop),
            0.5 * of(Closing) - 0.8,
            0.5 * of(RivalHurt) - 0.6,
            8.0 / (4.0 + of(Unhurt)) - 0.5,
            f32::from(profile.is_blank()),
            2.0 * scaled_log((self.scene.held() + 5.0) / profile.length()),
            shares[BY_AGE] - 1.4,
            shares[BY_FLIGHT] - 1.0,
        ]
    }

    /// How well the scene suits what an action is like.
    fn suitability(&self, profile: &Profile, stays: bool) -> [f32; SUITABILITY] {
        let before = if self.question == Question::Change { &profile.run_up } else { &profile.lead_up };
        let fit = before.fit(&self.cues, &self.profiles.usual);
        let [rival, flight] = [0, 1].map(|group| (0.2 * (fit[group] - self.usual_fit[group])).clamp(-3.0, 3.0));
        let (airborne, is_new) = (self.scene.measures.get(Airborne), f32::from(!stays));
        let just_landed = airborne * (1.0 - (self.past_landing - 1.5).abs() / 3.0).max(0.0);
        let landed = airborne * (self.past_landing / 3.0).clamp(-1.0, 1.0);
        [
            rival,
            flight,
            flight * self.experience,
            2.0 * profile.starts_on_landing.share * just_landed,
            2.0 * profile.starts_when_hurt.share,
            profile.starts_when_hurt.share * (self.scene.measures.get(Closing) - 1.5),
            is_new * profile.is_grounded.share * landed,
            is_new * (scaled_log(profile.length()) - 0.7),
        ]
    }

    /// Shares that mean more, or less, once the current action is familiar.
    fn with_experience(&self, by_age: f32, shares: &[f32]) -> [f32; WITH_EXPERIENCE] {
        let [weight, age, successors] = [WEIGHT, BY_AGE, SUCCESSORS].map(|which| shares[which] * self.experience);
        [2.0 * by_age, weight, age, successors]
    }
}

/// A logarithm that keeps features to about unit size.
fn scaled_log(value: f32) -> f32 {
    0.35 * rough_log2(value)
}

/// How far each context is averaged for this player: in proportion to the likelihood of their recent play under it.
///
/// Placed play has no use for this, as no one context explains it.
fn posterior(scene: &Scene, question: Question, memory: &Memory) -> Option<[f32; CONTEXTS]> {
    let owner =
        memory.owners.get(scene.owner).filter(|_| scene.mode != Mode::Placed && question != Question::Between)?;
    let records = owner.records[question.kind()];
    let best = records.into_iter().fold(f32::MIN, f32::max);
    let likelihoods = records.map(|record| libm::expf(record - best));
    let total: f32 = likelihoods.iter().sum();
    Some(likelihoods.map(|likelihood| likelihood / total))
}
