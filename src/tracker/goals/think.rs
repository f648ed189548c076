//! Finding a player's candidates for the next goal. It only reads what is shared, so players can go side by side.

use glam::Vec3;

use super::approaches::{self, Vote};
use super::bearing::{self, Bearings};
use super::candidates::{CANDIDATES, Candidates};
use super::features::{self, Features, Leads, rough_log};
use super::lesson::{LESSONS, Lesson};
use super::sites::{SAME_ROUND, SITE_RADIUS, Site, apart};
use super::{Goals, Intent, Landmarks, doubt};
use crate::Label;
use crate::behaviour::Ranking;
use crate::learn::lanes::{LANES, Lanes};
use crate::tracker::Forecast;

/// Seconds between searches for candidates, less a little for jitter. A goal brings the next one forward.
const INTERVAL: f64 = 0.39;

impl Intent {
    pub(super) fn is_due(&self, goals: &Goals) -> bool {
        let is_stale = self.thought.is_none_or(|time| self.time - time >= INTERVAL);
        !goals.tags.is_empty() && (is_stale || !self.arrived.values().is_empty())
    }

    /// Renews the candidates, if that is due. `forecast` is as of the latest sighting.
    #[inline]
    pub fn think(&mut self, goals: &Goals, landmarks: &Landmarks, forecast: &Forecast) {
        if self.is_due(goals) {
            self.think_placed(goals, landmarks, forecast);
        }
    }

    pub(super) fn think_unplaced(&mut self, goals: &Goals) {
        self.candidates = Candidates::default();
        self.conclude(goals, Lesson::new(self.time, None), &[Lanes::ZERO; _]);
    }

    fn think_placed(&mut self, goals: &Goals, landmarks: &Landmarks, forecast: &Forecast) {
        let (position, pace, sites) = (landmarks.local(forecast.position), forecast.pace, landmarks.sites.all());
        let key = approaches::key(position, forecast.velocity * pace, self.facing);
        let votes = approaches::poll(&landmarks.approaches, sites, &key, pace, |site| goals.is_empty(site, self.time));

        let [soon, later] = bearing::ahead(forecast);
        let heading_for = position + soon.midpoint(later) * pace;
        let is_in_hand = |site: &Site| {
            self.arrived.values().contains(&site.tag.0) && site.position.distance(position) < SITE_RADIUS * pace
        };
        let promises = (sites.iter().zip(&votes).enumerate())
            .filter(|(_, (site, _))| !is_in_hand(site))
            .map(|(at, (site, vote))| (Label(at as u16), self.promise(goals, site, vote, heading_for, pace)));

        let last = self.last_site.and_then(|site| sites.get(usize::from(site)));
        let (mut candidates, mut lesson) = (Candidates::around(forecast.position), Lesson::new(self.time, Some(key)));
        for at in Ranking::of(promises).into_iter().map(|(at, _)| at.index()) {
            let (site, habit) = (&sites[at], goals.habit(sites[at].tag));
            let leads = Leads {
                distance: apart(site.position, position) / pace,
                vote: votes[at],
                support: self.pool.evidence(&landmarks.behaviours, site.tag).support,
                follows: last.map_or(0.0, |last| last.successors.share(0.0, |next| usize::from(next) == at)),
            };
            let features = features::of_site(site, habit, self, &leads);
            let presence = habit.presence(site.since_taken(self.time));
            candidates.push_site(site.tag, goals.chooser.score(&features), site.position - position, presence);
            lesson.push(site.tag, features);
        }
        let bearings = candidates.bearings(forecast, self.gaze());
        lesson.set_bearings(&bearings);
        self.candidates = candidates;
        self.conclude(goals, lesson, &bearings);
    }

    /// A quick score that says whether a site is worth a closer look.
    fn promise(&self, goals: &Goals, site: &Site, vote: &Vote, heading_for: Vec3, pace: f32) -> f32 {
        let elapsed = site.since_taken(self.time);
        let there = 0.7 * goals.habit(site.tag).readiness(elapsed) - f32::from(elapsed < SAME_ROUND);
        1.4 * vote.closest + rough_log(site.visits) + there - 2.9 * apart(site.position, heading_for) / pace
    }

    /// Adds the candidates that need no site, and keeps the guess until its goal is known.
    fn conclude(&mut self, goals: &Goals, mut lesson: Lesson, bearings: &Bearings) {
        let last = self.arrived.values().first().or(self.reached.values().first());
        let room = if lesson.key.is_some() { CANDIDATES - LANES } else { LANES };
        for (tag, features) in goals.tags_after(last.copied()).take(room) {
            self.candidates.push_tag(tag, goals.chooser.score(&features));
            lesson.push(tag, features);
        }
        let chances = self.candidates.chances(&goals.chooser, bearings);
        self.lure = chances.destination();
        if let Some(claim) =
            doubt::claim(&chances.ranking(), chances.total).filter(|_| self.arrived.values().is_empty())
        {
            self.claims.push(claim);
        }
        self.thought = Some(self.time);
        while self.lessons.len() >= LESSONS {
            self.lessons.pop_oldest();
            self.outcomes.pop_oldest();
        }
        self.lessons.push(lesson);
    }
}

impl Goals {
    /// The tags likeliest to follow `last` somewhere new, likeliest first.
    fn tags_after(&self, last: Option<u16>) -> impl Iterator<Item = (Label, Features)> {
        let successors = last.map(|tag| &self.habit(Label(tag)).successors);
        let successors = successors.filter(|known| !known.values().is_empty()).unwrap_or(&self.latest);
        let follows = move |tag: Label| successors.share(0.0, |next| next == tag.0);
        let tags = successors.values();
        let distinct = (0..tags.len()).filter(|&at| !tags[..at].contains(&tags[at])).map(|at| Label(tags[at]));
        let ranking = Ranking::of(distinct.map(|tag| (tag, follows(tag) * (self.habit(tag).roaming() + 0.05))));
        ranking.into_iter().map(move |(tag, _)| (tag, features::of_tag(self.habit(tag), follows(tag))))
    }
}
