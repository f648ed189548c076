//! Records paths and forecasts for the replay, within a budget.

use std::ops::Range;

use glam::DVec3;
use indexmap::IndexSet;
use minijinja::Value;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::scene::{Actor, Call, Film, Snapshot, Spot};
use crate::arena::Guess;
use crate::eval::{COVER, Scored, Scorer};
use crate::report::page::json;
use crate::report::projection::Projection;
use crate::trace::Row;
use crate::{Label, Route};

/// About a megabyte and a half.
const MOST_FORECASTS: f64 = 3000.0;
/// About a megabyte.
const MOST_POINTS: f64 = 50_000.0;
/// Seconds between the points of a path, and between forecasts where the budget allows.
const FINEST: f64 = 0.1;
/// Grains in the usual travel of one horizon.
const TRAVEL: f64 = 100.0;
const CASES_SHOWN: usize = 10;
const ROUTE_POINTS: u8 = 5;
const CASE_POINTS: u8 = 3;
/// Forgives the rounding of times in a trace.
const ALMOST: f64 = 0.99;
/// The most seconds that a pause in the trace adds to the age of the tracker's cases.
const LONGEST_PAUSE: f64 = 2.0;

fn milliseconds(seconds: f64) -> i64 {
    (seconds * 1000.0).round() as i64
}

fn percent(share: f64) -> i64 {
    (share * 100.0).round() as i64
}

/// An entity that is on film.
#[derive(Default)]
struct Take<'a> {
    actor: Actor<'a>,
    last_seen: Option<f64>,
    last_forecast: Option<f64>,
}

pub(super) struct Camera<'a> {
    scorer: &'a Scorer<'a>,
    /// The rows on film: the last match, or as much of its end as the budget holds.
    rows: Range<usize>,
    /// Seconds between one player's forecasts.
    interval: f64,
    /// When play resumed after each long pause, and the seconds of it that ages leave out.
    pauses: Vec<(f64, f64)>,
    pub projection: Projection,
    origin: DVec3,
    grain: f64,
    takes: Vec<Take<'a>>,
    /// Each player's place among the takes.
    cast: FxHashMap<u64, usize>,
    labels: IndexSet<String, FxBuildHasher>,
}

impl<'a> Camera<'a> {
    pub fn new(scorer: &'a Scorer<'a>) -> Self {
        let (questions, all) = (&scorer.questions, scorer.questions.trace.rows());
        let (tick, horizon) = (questions.tick, scorer.horizon());
        let last_match = all.len() - questions.trace.matches().last().map_or(0, <[Row]>::len);
        // Forecasts thin out to one for each horizon; after that, the film starts later.
        let (mut first, mut asked) = (all.len(), 0.0);
        let has_room = |first: usize, asked: f64| {
            asked * tick / horizon.max(FINEST) < MOST_FORECASTS
                && (all.len() - first) as f64 * (tick / FINEST).min(1.0) < MOST_POINTS
        };
        while first > last_match && has_room(first, asked) {
            first -= 1;
            asked += f64::from(questions.rows[first].place.is_some());
        }
        let waits = all[first..].windows(2).map(|pair| (pair[1].time, pair[1].time - pair[0].time - LONGEST_PAUSE));
        Self {
            scorer,
            rows: first..all.len(),
            interval: (asked * tick / MOST_FORECASTS).max(FINEST).max(tick),
            pauses: waits.filter(|&(_, skipped)| skipped > 0.0).collect(),
            projection: Projection::of(questions.movements(0).map(|moved| moved.velocity)),
            origin: all[first..].iter().find_map(|row| row.position).unwrap_or_default(),
            grain: questions.usual_speed() * horizon / TRAVEL,
            takes: Vec::new(),
            cast: FxHashMap::default(),
            labels: IndexSet::default(),
        }
    }

    pub fn add(&mut self, scored: Scored<'_>) {
        let Scored { row: index, player, .. } = scored;
        let (trace, tick) = (self.scorer.questions.trace, self.scorer.questions.tick);
        let row = &trace.rows()[index];
        let Some(position) = row.position.filter(|_| self.rows.contains(&index)) else { return };
        let number = *self.cast.entry(player).or_insert_with(|| {
            self.takes.push(Take {
                actor: Actor { name: trace.entity_name(row.entity), ..Actor::default() },
                ..Take::default()
            });
            self.takes.len() - 1
        });
        let point = [vec![milliseconds(row.time)], self.spot(position - self.origin)].concat();
        let take = &mut self.takes[number];
        let is_unbroken =
            take.last_seen.replace(row.time).is_some_and(|seen| row.time - seen < 2.5 * tick.max(FINEST / 2.0));
        match take.actor.strokes.last_mut().filter(|_| is_unbroken && !row.events.jumped()) {
            // The newest point is always kept, until a later one shows that it came too soon after the one before.
            Some(stroke) => match stroke.as_mut_slice() {
                [.., before, last] if last[0] - before[0] < milliseconds(ALMOST * FINEST) => *last = point,
                _ => stroke.push(point),
            },
            None => {
                take.actor.strokes.push(vec![point]);
                take.last_forecast = take.last_forecast.filter(|_| !row.events.jumped());
            }
        }
        if take.last_forecast.is_none_or(|last| row.time - last >= ALMOST * self.interval)
            && let Some(snapshot) = self.snapshot(scored)
        {
            self.takes[number].last_forecast = Some(row.time);
            self.takes[number].actor.forecasts.push(snapshot);
        }
    }

    /// Whether earlier play is left out.
    pub fn is_cut(&self) -> bool {
        self.rows.start > 0
    }

    /// The film, or nothing if no forecast was made.
    pub fn finish(self, walls: &[[f64; 4]]) -> Option<Value> {
        self.takes.iter().find(|take| !take.actor.forecasts.is_empty())?;
        let rows = self.scorer.questions.trace.rows();
        let origin = self.projection.apply(self.origin);
        let corner = |x: f64, y: f64| vec![self.grains(x - origin.x), self.grains(y - origin.y)];
        Some(json(&Film {
            start: milliseconds(rows[self.rows.start].time),
            end: milliseconds(rows[self.rows.end - 1].time),
            horizon: milliseconds(self.scorer.horizon()),
            hold: milliseconds(self.interval + self.scorer.questions.tick),
            grain: self.grain,
            travel: TRAVEL,
            hit_radius: self.scorer.hit_radius() / self.grain,
            axes: self.axes(),
            walls: walls.iter().map(|&[x0, y0, x1, y1]| [corner(x0, y0), corner(x1, y1)]).collect(),
            labels: self.labels.iter().map(String::as_str).collect(),
            actors: self.takes.into_iter().map(|take| take.actor).collect(),
        }))
    }

    fn axes(&self) -> usize {
        if self.projection == Projection::Above { 3 } else { 2 }
    }

    fn spot(&self, offset: DVec3) -> Spot {
        self.projection.apply(offset).to_array().map(|length| self.grains(length))[..self.axes()].into()
    }

    /// The trace's time when a case was learned, if it is `age` old at `now`.
    fn learned_at(&self, now: f64, age: f64) -> f64 {
        let pauses = self.pauses.iter().rev().filter(|(resumed, _)| *resumed <= now);
        pauses.fold(
            now - age,
            |time, (resumed, skipped)| {
                if time < resumed - LONGEST_PAUSE / 2.0 { time - skipped } else { time }
            },
        )
    }

    fn grains(&self, length: f64) -> i64 {
        (length / self.grain).round() as i64
    }

    fn snapshot(&mut self, Scored { row: index, player, predictor, answer }: Scored<'_>) -> Option<Snapshot> {
        let (scorer, tracker) = (self.scorer, predictor.as_tracker()?);
        let (forecast, time) = (tracker.forecast(player)?, scorer.questions.trace.rows()[index].time);
        let (horizon, hit_radius) = (scorer.horizon(), scorer.hit_radius());
        let now = scorer.questions.movement(index, 0)?;
        let next_goal = scorer.goals.next[index].and_then(|row| scorer.goals.first_goal(row));
        let goal = self.call(predictor.behaviour(player), next_goal);
        let action = self.call(predictor.action_in(player, horizon), scorer.action_after(index));

        let axes = scorer.axes(predictor);
        let offset = |point: DVec3| self.spot(axes * point - now.from);
        let path = |route: Route<'_>, points: u8| -> Vec<i64> {
            let at = |point| route.position_in(horizon * f64::from(point) / f64::from(points));
            (1..=points).flat_map(|point| offset(at(point))).collect()
        };
        let routes =
            forecast.routes().map(|route| [vec![percent(route.probability())], path(route, ROUTE_POINTS)].concat());
        let mut cases: Vec<_> = forecast.cases().collect();
        cases.sort_by(|a, b| b.route.probability().total_cmp(&a.route.probability()));
        let cases = cases.into_iter().take(CASES_SHOWN).map(|case| {
            let actor = self.cast.get(&case.player).map_or(-1, |&actor| actor as i64);
            // A case is learned once its path has been seen to the end.
            let ago = time - self.learned_at(time, case.age) + tracker.config().horizon;
            let kind = if case.is_reversed { 2 } else { case.is_place.into() };
            let about = vec![percent(case.route.probability()), kind, (ago * 10.0).round() as i64, actor];
            [about, path(case.route, CASE_POINTS)].concat()
        });
        let outcome = answer.zip(scorer.questions.movement(index, scorer.steps)).map(|(answer, moved)| {
            let misses = [answer.aim_miss, answer.lead_miss].map(|miss| (self.grains(miss), miss < hit_radius));
            (self.spot(moved.to - now.from), misses)
        });
        Some(Snapshot {
            time: milliseconds(time),
            at: self.spot(now.from - self.origin),
            centre: offset(forecast.position_in(horizon)),
            aim: offset(forecast.aim_in(horizon, hit_radius)),
            lead: self.spot(now.velocity * horizon),
            radius: self.grains(forecast.radius_in(horizon, COVER)),
            routes: routes.collect(),
            cases: cases.collect(),
            outcome,
            goal,
            action,
        })
    }

    fn call(&mut self, guess: Option<Guess<'_>>, truth: Option<Label>) -> Option<Call> {
        let (guess, trace) = (guess?, self.scorer.questions.trace);
        let mut number = |name: &str| self.labels.insert_full(name.into()).0 as i64;
        Some([number(guess.name), percent(guess.probability), truth.map_or(-1, |truth| number(trace.label(truth)))])
    }
}
