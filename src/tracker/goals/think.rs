//! Guessing a player's next goal. It only reads what is shared, so players can be guessed side by side.

use glam::Vec3;

use super::approaches;
use super::features::{self, Clues, Course};
use super::intent::{LESSONS, Lesson, OPTIONS};
use super::sites::{SAME_ROUND, SITE_RADIUS, STOREYS, Site, apart};
use super::{Goals, Intent, Landmarks, doubt};
use crate::Label;
use crate::behaviour::Ranking;
use crate::learn::lanes::{Lanes, wide};
use crate::tracker::Forecast;
use crate::tracker::path::Path;

/// Seconds between guesses, less a little for jitter. A goal brings the next guess forward.
const INTERVAL: f64 = 0.19;
/// A slow game guesses less often, so that the cost is still spread over this many sightings.
const FEWEST_SIGHTINGS: u8 = 3;
const SLOW_INTERVAL: f64 = 0.24;
/// The seconds ahead at which the futures are asked whether they pass a site.
const PASSING_TIMES: [f32; 3] = [0.3, 0.7, 1.05];
/// Only the first futures are asked, which are the nearest cases of place.
const PASSING_FUTURES: usize = 16;
/// A future passes a site within this many seconds of travel, and as much again for each second ahead.
const PASSING_REACH: f32 = 0.15;
/// Tags that are considered wherever they may occur.
const ROAMING_OPTIONS: usize = 2;

impl Intent {
    pub(super) fn is_due(&self, goals: &Goals) -> bool {
        let interval = if self.sightings < FEWEST_SIGHTINGS { SLOW_INTERVAL } else { INTERVAL };
        let is_stale = self.thought.is_none_or(|time| self.time - time >= interval);
        !goals.tags.is_empty() && (is_stale || !self.arrived.values().is_empty())
    }

    /// Ranks the next goals, if that is due. `forecast` is as of the latest sighting.
    #[inline]
    pub fn think(&mut self, goals: &Goals, landmarks: &Landmarks, forecast: &Forecast) {
        if self.is_due(goals) {
            self.think_placed(goals, landmarks, forecast);
        }
    }

    pub(super) fn think_unplaced(&mut self, goals: &Goals) {
        self.conclude(goals, Lesson::new(self.time, None));
        self.destination = None;
    }

    fn think_placed(&mut self, goals: &Goals, landmarks: &Landmarks, forecast: &Forecast) {
        let (position, pace, sites) = (landmarks.local(forecast.position), forecast.pace, landmarks.sites.all());
        let key = approaches::key(position, forecast.velocity * pace, self.facing);
        let since_taken = |site: &Site| site.taken.map_or(f32::MAX, |taken| (self.time - taken) as f32);
        let is_empty = |site: &Site| goals.is_empty(site, self.time);
        let votes = approaches::poll(&landmarks.approaches, sites, &key, pace, is_empty);
        let per_pace = pace.recip();
        let offset = |site: &Site| (site.position - position) * per_pace;
        let ahead = [0.5, 1.0].map(|seconds| forecast.knots.span(seconds).point(&forecast.centre));
        let turn = self.faced.map_or(Vec3::ZERO, |faced| self.facing - faced);
        let course = Course { velocity: forecast.velocity, ahead, turn };

        let is_in_hand =
            |site: &Site| self.arrived.values().contains(&site.tag.0) && offset(site).length() < SITE_RADIUS;
        let promise = |(at, site): (usize, &Site)| {
            let is_fresh = since_taken(site) < SAME_ROUND;
            (
                Label(at as u16),
                3.0 * votes[at].closest - apart(offset(site), ahead[0].midpoint(ahead[1])) - f32::from(is_fresh),
            )
        };
        let shortlist = Ranking::of(sites.iter().enumerate().filter(|(_, site)| !is_in_hand(site)).map(promise));

        let last = self.last_site.and_then(|site| sites.get(usize::from(site)));
        let mut targets = Path::default();
        for (lane, &(at, _)) in shortlist.best().iter().enumerate() {
            let target = (offset(&sites[at.index()]) * STOREYS).to_array();
            targets.0.iter_mut().zip(target).for_each(|(axis, value)| axis.0[lane] = value);
        }
        let [at_once, shortly] = wide(
            #[inline(always)]
            || {
                let [first, second, third] = PASSING_TIMES;
                [
                    passing(forecast, first, &targets) * 2.0,
                    (passing(forecast, second, &targets) + passing(forecast, third, &targets)) * 1.5,
                ]
            },
        );
        let mut lesson = Lesson::new(self.time, Some(key));
        for (lane, &(at, _)) in shortlist.best().iter().enumerate() {
            let (at, site) = (at.index(), &sites[at.index()]);
            let clues = Clues {
                offset: offset(site),
                course,
                passing: [at_once.0[lane], shortly.0[lane]],
                vote: votes[at],
                support: self.pool.evidence(&landmarks.behaviours, site.tag).support,
                follows: last.map_or(0.0, |last| last.successors.share(0.0, |next| usize::from(next) == at)),
            };
            lesson.push(site.tag, features::of_site(site, goals.habit(site.tag), self, &clues));
        }
        let chances = self.conclude(goals, lesson);
        let best = shortlist.best().iter().zip(chances).rev().max_by(|a, b| a.1.total_cmp(&b.1));
        self.destination = best
            .map(|(&(at, _), chance)| (forecast.position + (sites[at.index()].position - position).as_dvec3(), chance));
    }

    /// Adds the options that need no site, ranks the tags, and keeps the lesson until its goal is known.
    ///
    /// Returns each option's chance.
    fn conclude(&mut self, goals: &Goals, mut lesson: Lesson) -> [f32; OPTIONS] {
        let last = self.arrived.values().first().or(self.reached.values().first());
        let successors = last.map_or(&goals.latest, |&tag| &goals.habit(Label(tag)).successors);
        let successors = if successors.values().is_empty() { &goals.latest } else { successors };
        let follows = |tag: Label| successors.share(0.0, |next| next == tag.0);
        let counts = Totals::of(successors.values().iter().map(|&tag| (Label(tag), 1.0)));
        let roaming = counts.iter().map(|(tag, count)| (tag, count * (goals.habit(tag).roaming() + 0.05)));
        let room = if lesson.key.is_some() { ROAMING_OPTIONS } else { OPTIONS };
        for &(tag, _) in Ranking::of(roaming).best().iter().take(room) {
            lesson.push(tag, features::of_tag(goals.habit(tag), follows(tag)));
        }

        let mut all_odds = [(Label(0), 0.0); OPTIONS];
        let odds = &mut all_odds[..lesson.options().len()];
        for (odds, (tag, features)) in odds.iter_mut().zip(lesson.options()) {
            *odds = (Label(*tag), goals.chooser.odds(features));
        }
        let total = 1.0 + odds.iter().map(|option| option.1).sum::<f32>();
        self.ranking = Ranking::of(Totals::of(odds.iter().map(|&(tag, odds)| (tag, odds / total))).iter());
        if let Some(claim) =
            doubt::temper(&goals.doubt, &mut self.ranking, total).filter(|_| self.arrived.values().is_empty())
        {
            self.claims.push(claim);
        }

        (self.thought, self.sightings) = (Some(self.time), 0);
        if self.lessons.len() == LESSONS {
            self.outcomes.pop_oldest();
        }
        self.lessons.push(lesson);
        all_odds.map(|(_, odds)| odds / total)
    }
}

/// Sums the amounts for each of up to 16 labels.
struct Totals([(Label, f32); 16], usize);

impl Totals {
    fn of(amounts: impl Iterator<Item = (Label, f32)>) -> Self {
        let mut totals = Self([(Label(0), 0.0); 16], 0);
        for (label, amount) in amounts.take(16) {
            let at = totals.iter().position(|(known, _)| known == label).unwrap_or(totals.1);
            totals.0[at] = (label, totals.0[at].1 + amount);
            totals.1 = totals.1.max(at + 1);
        }
        totals
    }

    fn iter(&self) -> impl Iterator<Item = (Label, f32)> {
        self.0[..self.1].iter().copied()
    }
}

/// For the site in each lane, the share of the futures that are near it `seconds` ahead.
#[inline(always)]
fn passing(forecast: &Forecast, seconds: f32, sites: &Path) -> Lanes {
    let span = forecast.knots.span(seconds);
    let sites = *sites - Path::splat(span.point(&forecast.shift) * STOREYS);
    let reach = PASSING_REACH * (1.0 + seconds);
    let per_area = (reach * reach).recip();
    let (mut near, mut total) = (Lanes::ZERO, f32::MIN_POSITIVE);
    for future in forecast.futures.all().iter().take(PASSING_FUTURES) {
        let apart = (sites - Path::splat(span.point(&future.path) * STOREYS)).length_squared() * per_area;
        let weight = future.weight.0[span.knot];
        near += Lanes::splat(weight) / (apart * apart + 1.0);
        total += weight;
    }
    near / total
}
