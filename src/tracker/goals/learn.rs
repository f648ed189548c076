//! Learning from the goals that players reach.

use super::approaches::{self, Arrival};
use super::lesson::Outcome;
use super::sites::SAME_ROUND;
use super::{Goals, Intent, Landmarks, literals};
use crate::Label;
use crate::tracker::Forecast;

/// The rates are low because the guesses before one goal are nearly the same lesson.
const CHOOSER_RATE: f32 = 0.004;
const DOUBT_RATE: f32 = 0.03;

/// Guesses made this many seconds before their goal leave time to act, and all teach the chooser. Few others do.
const TIMELY: std::ops::Range<f32> = 0.6..1.5;
const UNTIMELY_ONE_IN: u32 = 10;
/// A state further than this many seconds from its goal says little about it.
const LONGEST_APPROACH: f32 = 3.5;

impl Goals {
    /// Learns from a player's latest sighting, once its instant has ended.
    ///
    /// `clock` is the learning clock, or `None` while nothing may be learned. Timers run even then.
    pub fn learn(&mut self, intent: &mut Intent, landmarks: &mut Landmarks, forecast: &Forecast, clock: Option<f64>) {
        if !intent.arrived.values().is_empty() {
            self.arrive(intent, landmarks, forecast, clock);
        }
        let has_thought = intent.thought == Some(intent.time);
        if let Some(survey) = landmarks.survey.filter(|_| has_thought && intent.is_placed) {
            let position = landmarks.local(forecast.position);
            landmarks.sites.pass(position, forecast.pace, intent.time, |site| {
                clock.is_some() && !self.is_empty(site, intent.time)
            });
            let view = literals::view(intent, forecast.position / survey.pace, forecast.velocity);
            // It can only fail for a loaded library that is full of other literals.
            _ = intent.pool.step(&mut landmarks.behaviours, &view, ());
        }
        // A frame that has guessed has done its share of work, unless every frame guesses.
        let had_thought = std::mem::replace(&mut intent.had_thought, has_thought);
        let due = if has_thought { 2 * usize::from(had_thought) } else { 1 };
        for _ in 0..due {
            self.study(intent, landmarks, forecast.pace, clock);
        }
    }

    /// Learns from the oldest guess whose goal is known.
    fn study(&mut self, intent: &mut Intent, landmarks: &mut Landmarks, pace: f32, clock: Option<f64>) {
        let Some(outcome) = intent.outcomes.pop_oldest() else { return };
        if let Some((lesson, clock)) = intent.lessons.front().zip(clock) {
            let (seconds, tags) = ((outcome.time - lesson.time) as f32, outcome.tags.values());
            let options = lesson.candidates().iter().map(|each| (&each.features, tags.contains(&each.tag.0)));
            self.lessons = self.lessons.wrapping_add(1);
            if lesson.key.is_none() || TIMELY.contains(&seconds) || self.lessons.is_multiple_of(UNTIMELY_ONE_IN) {
                self.chooser.learn(options, CHOOSER_RATE);
            }
            if let (Some(key), Some(site), Some(&tag)) = (lesson.key, outcome.site, tags.first())
                && seconds < LONGEST_APPROACH
            {
                landmarks.approaches.set_metric(&approaches::metric(pace));
                // A key that is not finite is refused, and rightly lost.
                _ = landmarks.approaches.offer(
                    clock,
                    &key,
                    intent.player,
                    Arrival { tag: Label(tag), site, seconds },
                    &[],
                );
            }
        }
        intent.lessons.pop_oldest();
    }

    /// Takes in the goals of the latest sighting, which settle every guess that waits.
    fn arrive(&mut self, intent: &mut Intent, landmarks: &mut Landmarks, forecast: &Forecast, clock: Option<f64>) {
        let tags = std::mem::take(&mut intent.arrived);
        let was_surveyed = landmarks.survey.is_some();
        for tag in tags.values().iter().rev().map(|&tag| Label(tag)) {
            let known = intent
                .is_placed
                .then(|| landmarks.sites.find(tag, landmarks.local(forecast.position), forecast.pace))
                .flatten();
            let mut site = known;
            if let Some(clock) = clock {
                let taken = known.and_then(|site| landmarks.sites.get_mut(site)?.taken);
                let interval = taken.map(|taken| (intent.time - taken) as f32);
                self.note_habit(tag, intent, known.is_some(), interval);
                site = intent.is_placed.then(|| landmarks.visit(tag, intent, forecast, interval));
                // Only the first tags have room for behaviour cases.
                if tag.index() < landmarks.behaviours.behaviours() {
                    _ = intent.pool.complete(&mut landmarks.behaviours, clock, tag, intent.player);
                }
            }
            if let Some(site) = site.and_then(|site| landmarks.sites.get_mut(site)) {
                site.taken = Some(intent.time);
            }
            intent.reached.push(tag.0);
            intent.last_site = site;
        }
        intent.pool.restart();

        // Keys made before the level had an origin say nothing of place.
        let outcome = Outcome { time: intent.time, tags, site: intent.last_site.filter(|_| was_surveyed) };
        let waiting = intent.lessons.iter().skip(intent.outcomes.len()).filter(|lesson| lesson.time < intent.time);
        (0..waiting.count()).for_each(|_| intent.outcomes.push(outcome));
        for (tag, claim) in intent.claims.iter().filter(|_| clock.is_some()) {
            self.doubt.learn([(claim, tags.values().contains(&tag.0))].into_iter(), DOUBT_RATE);
        }
        intent.claims.clear();
    }

    fn note_habit(&mut self, tag: Label, intent: &Intent, has_returned: bool, interval: Option<f32>) {
        self.latest.push(tag.0);
        if let Some(last) = intent.reached.values().first().and_then(|&last| self.habits.get_mut(usize::from(last))) {
            last.successors.push(tag.0);
        }
        let Some(habit) = self.habits.get_mut(tag.index()) else { return };
        habit.returns.push(has_returned);
        habit.repeats.push(intent.reached.values().contains(&tag.0));
        let (health, weapon) = intent.before;
        habit.weapons.push(weapon);
        habit.early.push(intent.has_just_spawned());
        if let Some(health) = health {
            habit.health.push(health);
            habit.heals.push(intent.health.is_some_and(|now| now > health));
        }
        if let Some(interval) = interval.filter(|&interval| interval > SAME_ROUND) {
            habit.add_interval(interval);
        }
    }
}
