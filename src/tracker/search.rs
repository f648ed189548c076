//! Making one player's forecast. It only reads what is shared, so players can be forecast side by side.

use glam::Vec3;

use super::blend::Opinions;
use super::company::{Company, Presence};
use super::forecast::GLANCE_INTERVAL;
use super::frame::Frame;
use super::futures::{Future, Median, Source};
use super::ground::Ground;
use super::knowledge::Knowledge;
use super::lesson::{Lesson, Trial};
use super::path::{HORIZON, KNOTS, NEAR, Near, Path};
use super::places::Places;
use super::recall::Draft;
use super::situation::Situation;
use super::track::Track;
use super::{habits, places};
use crate::learn::lanes::{Lanes, wide};

/// A future keeps this share of its weight for each knot in a cell where nobody has been.
const UNTRODDEN: [f32; 3] = [0.45, 0.8, 0.9];
/// The weight of motion cases beside place cases.
const MOTION_WEIGHT: f32 = 0.5;
/// Place cases of this total weight are half trusted.
const HALF_TRUST: f32 = 50.0;
/// How much of the prior's change since the latest search goes into the forecast.
const CORRECTION: f32 = 0.9;
/// How far the futures are moved from their median to the blend.
const RECENTRE: f32 = 0.5;
/// One search in this many tests the chance of a hit.
const TRIAL_INTERVAL: u32 = 7;

impl Track {
    /// Brings the forecast up to the latest sighting.
    pub fn update_forecast(&mut self, me: &Presence, everyone: &[Option<Presence>], knowledge: &Knowledge) {
        self.is_stale = false;
        let is_search_due = self.is_search_due();
        let pace = if is_search_due { knowledge.pace.speed_or(me.velocity.length()) } else { self.forecast.pace };
        let situation = Situation::new(&self.history, Company::of(me, self.rival, everyone, pace), pace);
        let frame = situation.frame(knowledge.is_side_view);
        let inputs = situation.inputs(&frame);
        let correction = knowledge.prior.predict(&inputs);
        let prior = knowledge.path(&situation, &frame, &correction);

        let now = self.history.at(me.time);
        let offset = |time: f64| ((self.history.at(time).position - now.position) / f64::from(pace)).as_vec3();
        let forecast = &mut self.forecast;
        forecast.glances = std::array::from_fn(|glance| offset(me.time - GLANCE_INTERVAL * glance as f64));
        (forecast.time, forecast.position, forecast.pace) = (me.time, me.position, pace);
        (forecast.velocity, forecast.drift) = (situation.newest, (self.platform / f64::from(pace)).as_vec3());

        if let Some((_, earlier)) = self.searched.as_mut().filter(|_| !is_search_due) {
            let change = (prior - std::mem::replace(earlier, prior)) * CORRECTION;
            (forecast.centre, forecast.shift) = (forecast.centre + change, forecast.shift + change);
            return;
        }
        self.searched = Some((me.time, prior));
        self.searches = self.searches.wrapping_add(1);

        let position = knowledge.levels.current.local(me.position);
        let (drafts, place_count) = self.recall(knowledge, &situation, &frame, position, &prior);
        let (opinions, expected_miss) = self.blend(knowledge, &frame, &prior, &correction, place_count);
        // One sighting gives no velocity, and a case made from it would mislead.
        if self.history.duration() > 0.0 {
            let challenger = knowledge.challenger.is_some().then(|| {
                let frame = situation.frame(!knowledge.is_side_view);
                (frame, situation.inputs(&frame))
            });
            let trial = self.searches.is_multiple_of(TRIAL_INTERVAL).then(|| Trial::new(&self.forecast, self.searches));
            self.lessons.push(Lesson {
                time: me.time,
                start: now.position,
                position: me.position,
                pace,
                circumstances: self.circumstances,
                drafts,
                velocity: situation.newest,
                is_still: situation.velocity[3] == Vec3::ZERO && situation.newest == Vec3::ZERO,
                is_side_view: knowledge.is_side_view,
                frame,
                inputs,
                challenger: challenger.map(|(frame, inputs)| super::lesson::Framed { frame, inputs }),
                prior,
                opinions,
                centre: self.forecast.centre,
                expected_miss,
                trial,
            });
        }
    }

    /// Fills the forecast with the nearest cases' futures, and returns how many of them are of place.
    fn recall(
        &mut self,
        knowledge: &Knowledge,
        situation: &Situation,
        frame: &Frame,
        position: Vec3,
        prior: &Path,
    ) -> ([Draft; 2], usize) {
        let (pace, count, now) = (self.forecast.pace, knowledge.config.neighbours, self.circumstances);
        let (places, futures) = (&knowledge.levels.current, &mut self.forecast.futures);
        let [place_trail, motion_trail] = &mut self.trails;
        let place_query = (situation.place_key(position, pace), &Places::metric(knowledge.knots.time(HORIZON), pace));
        let motion_query = (situation.motion_key(frame, pace), &habits::metric(pace));
        let by_place = places::Adapter::new(position, prior, &knowledge.knots, pace);
        let by_motion = habits::Adapter::new(*frame, prior, pace);
        futures.clear();
        wide(
            #[inline(always)]
            || {
                let place = place_trail.search(
                    &places.cases,
                    place_query,
                    count,
                    #[inline(always)]
                    |found, then, onward| {
                        let age = (knowledge.clock - places.cases.born(found.id)) as f32;
                        let source = Source { player: then.player, id: found.id, age, is_place: true };
                        futures.push(by_place.adapt(onward, now.weigh(then, found.distance_squared)), source);
                    },
                );
                let place_count = futures.len();
                let motion = motion_trail.search(
                    &knowledge.habits,
                    motion_query,
                    count,
                    #[inline(always)]
                    |found, then, habit| {
                        let age = (knowledge.clock - knowledge.habits.born(found.id)) as f32;
                        let source = Source { player: then.player, id: found.id, age, is_place: false };
                        futures.push(
                            by_motion.adapt(habit, MOTION_WEIGHT * now.weigh(then, found.distance_squared)),
                            source,
                        );
                    },
                );
                weigh_by_ground(futures.part_mut(0..futures.len()), &places.ground, position, pace);
                ([place, motion], place_count)
            },
        )
    }

    /// Finds the forecast's centre and radii. Returns what each expert said, and the expected miss.
    fn blend(
        &mut self,
        knowledge: &Knowledge,
        frame: &Frame,
        prior: &Path,
        correction: &Near,
        place_count: usize,
    ) -> (Opinions, Lanes) {
        let (forecast, knots) = (&mut self.forecast, &knowledge.knots);
        let (all, (place, motion)) = (forecast.futures.all(), forecast.futures.all().split_at(place_count));
        let [all, place, motion] = [all, place, motion].map(|futures| Median::of(futures, prior, knots.0));
        let opinion = |median: &Median| knowledge.correction(frame, &(median.path - *prior));
        let scaled = |opinion: Near, scale: f32| opinion.map(|value| value * scale);
        let trust = place.weight.0[HORIZON] / (place.weight.0[HORIZON] + HALF_TRUST);
        let agreement = 1.0 / (1.0 + 4.0 * all.spread.0[HORIZON] / knots.time(HORIZON));
        let (pooled, by_place, by_motion) = (opinion(&all), opinion(&place), opinion(&motion));
        let opinions = [
            pooled,
            scaled(pooled, agreement),
            by_place,
            scaled(by_place, trust),
            by_motion,
            scaled(by_motion, trust),
            *correction,
            frame.own_path(&Path::splat(forecast.velocity)).near(),
        ];
        let blended = frame.world_path(&Path::from_near(&knowledge.blend.predict(&opinions)));
        let mut centre = *prior + blended * knots.near_times();
        // Beyond the horizon, the centre follows the cases. Where there are none, it coasts to a stop.
        let mut coasting = (centre.at(HORIZON) - centre.at(HORIZON - 1)) / knots.time(0);
        for knot in NEAR..KNOTS {
            let seconds = knots.time(knot) - knots.time(knot - 1);
            let is_known = all.spread.0[knot] > 0.0;
            let step = if is_known { all.path.at(knot) - all.path.at(knot - 1) } else { coasting * seconds };
            coasting = step / seconds;
            centre.set_from(knot, centre.at(knot - 1) + step);
        }
        let expected_miss = knowledge.calibration.expected_miss(all.spread);
        (forecast.centre, forecast.shift) = (centre, (centre - all.path) * RECENTRE);
        forecast.weight_scale = Lanes::splat(1.0) / all.weight;
        (forecast.radii, forecast.odds) = (knowledge.calibration.radii(expected_miss), knowledge.bookmaker.odds());
        (opinions, expected_miss)
    }
}

/// Trusts a future less where it leaves the ground that players have covered.
#[inline(always)]
fn weigh_by_ground(futures: &mut [Future], ground: &Ground, position: Vec3, pace: f32) {
    for future in futures {
        let trodden = |knot: usize| {
            let visits = ground.visits(position + future.path.at(knot) * pace);
            UNTRODDEN.get(usize::from(visits)).copied().unwrap_or(1.0)
        };
        future.weight = future.weight * (trodden(1) * trodden(HORIZON));
    }
}
