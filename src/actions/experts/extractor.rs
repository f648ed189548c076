//! Works out the features for one query.

use super::candidates::Candidate;
use super::features::{ActionFeatures, SceneFeatures};
use super::neighbourhood::NEIGHBOURS;
use super::query::Query;
use crate::Label;
use crate::actions::intake::measures::Measure::*;
use crate::actions::intake::measures::unpack;
use crate::actions::intake::scene::{Mode, Scene};
use crate::actions::memory::Memory;
use crate::actions::memory::average::ContextAverage;
use crate::actions::memory::context::{BY_AGE, Context};
use crate::actions::memory::counts::{Tallies, Tally};
use crate::actions::memory::durations::Span;
use crate::actions::memory::profiles::{Cues, Profiles, cues};
use crate::actions::memory::question::Question;
use crate::learn::lanes::rough_log2;

/// What the features of every action have in common.
pub struct FeatureExtractor<'a> {
    query: &'a Query<'a>,
    scene: &'a Scene,
    pub tallies: Tallies<'a>,
    /// What has replaced the current action before.
    successors: Option<&'a Tally>,
    average: Option<ContextAverage>,
    profiles: &'a Profiles,
    cues: Cues,
    /// How well the cues fit play in general.
    usual_fit: [f32; 2],
    /// Beats from the end of a flight to the time in question.
    past_landing: f32,
    most_of_the_time: Span,
}

impl<'a> FeatureExtractor<'a> {
    pub fn new(query: &'a Query, memory: &'a Memory) -> Self {
        let (scene, counts, profiles) = (&query.neighbourhood.scene, &memory.counts, &memory.profiles);
        let (tallies, cues) = (counts.get_all(&Context::all(scene, query.question)), cues(scene));
        let owner = memory.owners.get(scene.owner).filter(|_| scene.mode != Mode::Placed);
        let average = owner.map(|owner| {
            ContextAverage::new(&owner.records[query.question.kind()], &tallies, query.question, profiles.len())
        });
        Self {
            query,
            scene,
            tallies,
            successors: counts.get(&Context::successors(scene)),
            average,
            profiles,
            cues,
            usual_fit: profiles.usual.fit(&cues, &profiles.usual),
            most_of_the_time: Span::new(0.0, 0.6 * query.when.beats),
            past_landing: query.when.beats - scene.measures.get(Landing),
        }
    }

    /// The chance of `action` by the average of the contexts. Placed play has none, as no one context explains it.
    pub fn chance(&self, action: Label) -> f32 {
        self.average.as_ref().map_or(0.0, |average| average.chance(&self.tallies, action))
    }

    /// `answering` is the weight of the neighbours that answer.
    pub fn of_action(&self, candidate: &Candidate, chance: f32, answering: f32) -> ActionFeatures {
        let (scene, action) = (self.scene, candidate.action);
        let share = |tally: Option<&Tally>| tally.map_or(0.0, |tally| tally.count(action) / (tally.total() + 2.0));
        // From 0 for nothing to about 2 for the whole.
        let scaled = |share: f32| scaled_log(1.0 + 50.0 * share);
        let (shares, per_weight) = (self.tallies.map(share), 1.0 / (answering + 0.01));
        let [share_0, share_1, share_2, share_3, share_4, share_5, share_6, share_7, share_8, share_9] =
            shares.map(scaled);
        ActionFeatures {
            bias: 1.0,
            share_0,
            share_1,
            share_2,
            share_3,
            share_4,
            share_5,
            share_6,
            share_7,
            share_8,
            share_9,
            plain_age_share: 2.0 * shares[BY_AGE],
            averaged: scaled(chance),
            successor: scaled(share(self.successors)),
            weight: scaled(candidate.weight * per_weight),
            plain_weight: 2.0 * candidate.weight * per_weight,
            votes: scaled(candidate.votes / NEIGHBOURS as f32),
            sooner: scaled(candidate.sooner * per_weight),
            continuation: scaled(candidate.continuation * per_weight),
            plain_continuation: 2.0 * candidate.continuation * per_weight,
            later: scaled(candidate.later * per_weight),
            next: scaled(candidate.next * per_weight),
            nearest: 0.1 * rough_log2(1.0 + 1e5 * candidate.nearest),
            chain: scaled(candidate.chain),
            lasting: self
                .profiles
                .get(action)
                .map_or(0.0, |profile| 2.0 * profile.durations.survival(self.most_of_the_time, 0.5).0 - 1.0),
            is_previous: f32::from(action == scene.changes[1]),
            is_earlier: f32::from(action == scene.changes[2]),
            is_rivals: f32::from(action == scene.rival_steps[0]),
            ..self.of_profile(action)
        }
    }

    fn of_profile(&self, action: Label) -> ActionFeatures {
        let none = ActionFeatures::all(0.0);
        let Some(profile) = self.profiles.get(action).filter(|_| self.scene.mode == Mode::Placed) else { return none };
        let before = if self.query.question == Question::Change { &profile.before_start } else { &profile.before };
        let fit = before.fit(&self.cues, &self.profiles.usual);
        let [rival_fit, flight_fit] = [0, 1].map(|group| (0.2 * (fit[group] - self.usual_fit[group])).clamp(-3.0, 3.0));
        let airborne = self.scene.measures.get(Airborne);
        let just_landed = airborne * (1.0 - (self.past_landing - 1.5).abs() / 3.0).max(0.0);
        let landed = 1.0 - airborne + airborne * (self.past_landing / 3.0).clamp(-1.0, 1.0);
        ActionFeatures {
            rival_fit,
            flight_fit,
            starts_on_landing: profile.starts_on_landing.share,
            starts_when_hurt: 2.0 * profile.starts_when_hurt.share,
            landing_match: 2.0 * profile.starts_on_landing.share * just_landed,
            hurt_match: profile.starts_when_hurt.share * (self.scene.measures.get(Closing) - 1.5),
            ground_match: (2.0 * profile.is_grounded.share - 1.0) * landed,
            length: scaled_log(profile.length()) - 0.7,
            starts: 0.5 * scaled_log(1.0 + profile.starts),
            is_new: f32::from(profile.starts == 0.0),
            ..none
        }
    }

    pub fn of_scene(&self, answering: f32) -> SceneFeatures {
        let (scene, Query { neighbourhood, when, since, stretch, .. }) = (self.scene, *self.query);
        let (of, held) = (|which| scene.measures.get(which), scene.held() + since);
        let total = |tally: Option<&Tally>| 0.3 * rough_log2(1.0 + tally.map_or(0.0, Tally::total)) - 0.7;
        let [total_0, total_1, total_2, total_3, total_8, total_9] =
            [0, 1, 2, 3, 8, 9].map(|shape| total(self.tallies[shape]));

        let (profile, ahead) = (self.profiles.get(scene.action()), when.beats - since);
        let span = Span::new(held + when.slack, held + ahead + when.slack);
        let (usual, _) = self.profiles.durations.survival(span, 0.5);
        let (survival, survivors) = profile.map_or((usual, 0.0), |profile| profile.durations.survival(span, usual));
        let log_odds = |chance: f32| scaled_log((chance + 0.002) / (1.002 - chance));
        let landed = of(Airborne) * (0.5 + 0.25 * self.past_landing).clamp(0.0, 1.0);
        SceneFeatures {
            similarity: 0.15 * rough_log2(37.0 * neighbourhood.similarity + 1e-3),
            answering,
            experience: total(self.successors),
            vocabulary: scaled_log((self.profiles.len() as f32).clamp(8.0, 64.0) / 24.0),
            total_0,
            total_1,
            total_2,
            total_3,
            total_8,
            total_9,
            distance: 0.5 * rough_log2(ahead.clamp(0.2, 40.0) / 3.0),
            stretch: rough_log2(stretch.clamp(0.25, 2.0)),
            held: scaled_log(1.0 + 3.0 * held) - 1.0,
            overdue: profile.map_or(0.0, |profile| scaled_log((held + 5.0) / profile.length())),
            rival_held: scaled_log(1.0 + unpack(scene.held[1]).abs()),
            survival: log_odds(survival),
            survivors: scaled_log(1.0 + survivors) - 1.0,
            usual_survival: log_odds(usual),
            landed,
            flying: of(Airborne) - landed,
            closeness: scene.closeness(),
            hurt_meanwhile: f32::from(of(Unhurt) <= scene.held()),
            hurt: 8.0 / (4.0 + of(Unhurt)) - 0.5,
            height: 0.25 * of(Height),
            climb: 0.5 * of(Climb),
            drop: 0.5 * of(Drop),
            advance: 0.5 * of(Advance),
            speed: of(Speed) - 1.0,
            aloft: 0.5 * of(Aloft) - 0.5,
            just_landed: 0.5 * of(JustLanded),
            off_centre: 0.25 * of(OffCentre),
            rival_ahead: 0.25 * of(RivalAhead),
            closing: 0.5 * of(Closing) - 0.8,
            rival_hurt: 0.5 * of(RivalHurt) - 0.6,
        }
    }
}

/// A logarithm that keeps features to about unit size.
fn scaled_log(value: f32) -> f32 {
    0.35 * rough_log2(value)
}
