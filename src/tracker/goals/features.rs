//! How good an option looks, as numbers for the chooser.

use glam::Vec3;

use super::approaches::Vote;
use super::habit::{Habit, USUAL_TIMER};
use super::intent::Intent;
use super::sites::{SAME_ROUND, Site, apart};
use crate::behaviour::Choice;

const SITE_FEATURES: usize = 29;
const FEATURES: usize = SITE_FEATURES + 3;
/// An option is a site or a tag, and has zeros for the other kind's features.
pub(super) type Features = [f32; FEATURES];
pub(super) type Chooser = Choice<FEATURES>;

/// The weights before any lesson, in the order of [`of_site`] and then [`of_tag`].
#[rustfmt::skip]
pub(super) const CHOOSER: Chooser = Choice::new([
    -0.8,
    -0.95, -0.5, -0.25, 0.2, -0.3, 0.3,
    0.5, 0.6, 0.2, -0.4,
    0.15, 0.45, 0.15, 0.35, 0.3, 0.05,
    0.25, 0.5, 0.45, 0.3, -0.35,
    0.75, 0.45, 0.2, 0.05, 0.3, 0.5, 0.6,
    -1.7, 0.5, 0.0,
]);

/// Seconds that a player is allowed for getting there, when asking whether a goal will be available.
pub(super) const APPROACH: f32 = 1.5;

/// What speaks for one site. Lengths are in seconds of travel.
pub(super) struct Clues {
    /// From the player.
    pub offset: Vec3,
    pub course: Course,
    /// How much of the futures passes by at once, and shortly.
    pub passing: [f32; 2],
    pub vote: Vote,
    /// The behaviour pool's support for the site's tag.
    pub support: f32,
    /// The share of goals after the last site that were here.
    pub follows: f32,
}

/// How the player is moving.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub velocity: Vec3,
    /// Where they will be in half a second, and in one.
    pub ahead: [Vec3; 2],
    /// How their facing has changed since the last guess.
    pub turn: Vec3,
}

/// The natural logarithm of a positive number to within 0.03, which is ample for a feature: a float's bits, read as
/// an integer, are its logarithm with straight lines between the powers of two.
fn rough_log(value: f32) -> f32 {
    const PER_BIT: f32 = std::f32::consts::LN_2 / (1 << 23) as f32;
    value.to_bits().cast_signed().wrapping_sub(1.0_f32.to_bits().cast_signed()) as f32 * PER_BIT + 0.03
}

/// The logarithm of a share, softened so that never having happened does not rule a thing out.
fn log_share(share: f32, softness: f32) -> f32 {
    rough_log(share + softness)
}

/// The added constants centre each feature roughly on zero, so that learning one weight hardly disturbs the others.
pub(super) fn of_site(site: &Site, habit: &Habit, intent: &Intent, clues: &Clues) -> Features {
    let Clues { offset, course: Course { velocity, ahead: [soon, later], turn }, passing, vote, support, follows } =
        *clues;
    let (distance, direction) = (apart(offset, Vec3::ZERO), offset.normalize_or_zero());
    let looked_at = direction.dot(intent.facing).max(0.0);

    let since = |time: Option<f64>| time.map_or(f32::MAX, |time| (intent.time - time).max(0.0) as f32);
    let elapsed = since(site.taken);
    let overdue = elapsed + APPROACH - habit.timer;
    let readiness = (overdue / 2.0 - 0.6).clamp(-3.0, 0.0);
    let arrival = elapsed + distance + APPROACH;
    let as_soon = habit.intervals.share((elapsed / habit.timer).min(1.0), |interval| interval <= arrival);

    let as_healthy = intent.health.map_or(0.5, |now| habit.health.share(0.5, |then| then >= now));
    let again = habit.repeats.share(0.3, |again| again);
    let (has_it, is_fresh) = (intent.reached.values().contains(&site.tag.0), intent.reached.values().len() < 3);

    let mut features = [0.0; FEATURES];
    features[..SITE_FEATURES].copy_from_slice(&[
        1.0,
        // Where it lies: near the path, on its floor, about a second away, or underfoot.
        rough_log(apart(offset, soon) + 0.2),
        ((offset - later).z.abs() * 4.0 - 0.4).clamp(0.0, 2.0),
        (offset.truncate().length() - velocity.truncate().length()).abs().min(2.0),
        (2.0 - 5.0 * distance).max(0.0),
        log_share(passing[0], 0.02) + 3.0,
        log_share(passing[1], 0.02) + 3.0,
        // Whether the player is moving, looking, turning and going on in its direction.
        direction.dot(velocity.clamp_length_max(1.0)),
        looked_at * looked_at / (distance + 0.5),
        direction.dot(turn),
        direction.dot((later - soon).clamp_length_max(0.5)) * 2.0,
        // What led here before.
        vote.share * 3.0,
        vote.timely.sqrt(),
        vote.timely.sqrt() * readiness,
        vote.inherited.sqrt(),
        support.min(2.0) * 2.0,
        log_share(follows, 0.1) + 2.0,
        // Whether it is there: by the timer, only just, by past intervals, and unless someone found it missing.
        readiness,
        (1.0 - (overdue - 3.0).abs() / 5.0).max(0.0),
        log_share(as_soon, 0.03) + 1.0,
        rough_log(habit.timer / USUAL_TIMER),
        f32::from(since(site.passed) < SAME_ROUND),
        // How much it is wanted: by anyone, and by this player as they are now.
        rough_log(site.visits) - 1.0,
        log_share(site.stops.share(0.5, |stopped| stopped), 0.05) + 0.5,
        log_share(site.visitors.share(0.5, |visitor| visitor == intent.player), 0.2) + 0.4,
        log_share(as_healthy, 0.02) + 0.7,
        log_share(habit.weapons.share(0.3, |weapon| weapon == intent.weapon), 0.05) + 1.0,
        if has_it { log_share(again, 0.05) + 0.7 } else { 0.0 },
        if is_fresh && !has_it { log_share(1.0 - again, 0.05) + 0.7 } else { 0.0 },
    ]);
    features
}

/// A tag wherever it may occur, which has followed the player's last goal with the share `follows`.
pub(super) fn of_tag(habit: &Habit, follows: f32) -> Features {
    let mut features = [0.0; FEATURES];
    features[SITE_FEATURES..].copy_from_slice(&[
        1.0,
        log_share(follows, 0.02) + 1.5,
        log_share(habit.roaming(), 0.02) + 1.5,
    ]);
    features
}
