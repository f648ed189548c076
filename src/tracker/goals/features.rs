//! How good a candidate looks, as numbers for the chooser.

use super::approaches::Vote;
use super::bearing::BEARINGS;
use super::habit::{APPROACH, Habit, USUAL_TIMER};
use super::intent::Intent;
use super::sites::Site;
use crate::behaviour::ConditionalLogit;
use crate::learn::lanes::rough_log2;

const FIRST_OF_TAG: usize = BEARINGS + 23;
const FEATURES: usize = FIRST_OF_TAG + 3;
/// A candidate is a site or a tag, and has zeros for the other kind's features.
pub(super) type Features = [f32; FEATURES];
pub(super) type Chooser = ConditionalLogit<FEATURES>;

/// The weights before any lesson: of the bearings, then in the order of [`of_site`] and [`of_tag`].
#[rustfmt::skip]
pub(super) const CHOOSER: Chooser = ConditionalLogit::new([
    -1.1, -0.45, -0.5, -0.15, 0.4,
    -0.3, 0.3, -0.1,
    0.45, 0.6, 0.35, -0.45,
    -0.85,
    0.2, 0.35, 0.15, 0.45, 0.2, 0.05,
    0.7, -0.35, 0.5, 0.45, 0.15, -0.3,
    0.7, 0.75, 0.2,
    1.1, -1.15, 0.45, 0.3, 0.3, 0.25, 0.65,
    -1.7, 0.3, -0.3,
]);

/// What has led to one site before.
pub(super) struct Leads {
    /// From the player, in seconds of travel.
    pub distance: f32,
    pub vote: Vote,
    /// The behaviour pool's support for the site's tag.
    pub support: f32,
    /// The share of goals after the last site that were here.
    pub follows: f32,
}

/// The natural logarithm of a positive number to within 0.03, which is ample for a feature.
#[inline(always)]
pub(super) fn rough_log(value: f32) -> f32 {
    rough_log2(value) * std::f32::consts::LN_2 + 0.03
}

/// The logarithm of a share, softened so that never having happened does not rule a thing out.
fn log_share(share: f32, softness: f32) -> f32 {
    rough_log(share + softness)
}

/// All but the bearings. The added constants centre each feature roughly on zero, so that learning one weight hardly
/// disturbs the others.
pub(super) fn of_site(site: &Site, habit: &Habit, intent: &Intent, leads: &Leads) -> Features {
    let Leads { distance, vote, support, follows } = *leads;
    let elapsed = site.since_taken(intent.time);
    let readiness = habit.readiness(elapsed);
    let arrival = elapsed + distance + APPROACH;
    let as_soon = habit.intervals.share((elapsed / habit.timer).min(1.0), |interval| interval <= arrival);

    let heals = habit.heals.share(0.0, |has_healed| has_healed);
    let is_healthier_than_any = |now| habit.health.share(0.0, |then| then >= now) == 0.0;
    let again = habit.repeats.share(0.3, |again| again);
    let has_it = intent.reached.values().contains(&site.tag.0);
    let late = habit.early.share(0.8, |was_early| !was_early);

    let mut features = [0.0; FEATURES];
    features[BEARINGS..FIRST_OF_TAG].copy_from_slice(&[
        1.0,
        // What led here before.
        vote.share * 3.0,
        vote.timely.sqrt(),
        vote.timely.sqrt() * readiness,
        vote.inherited.sqrt(),
        support.min(2.0) * 2.0,
        log_share(follows, 0.1) + 2.0,
        // Whether it is there: by the timer, only just, by past intervals, and unless someone found it missing.
        readiness,
        log_share(habit.presence(elapsed), 0.03),
        (1.0 - (habit.overdue(elapsed) - 3.0).abs() / 5.0).max(0.0),
        log_share(as_soon, 0.03) + 1.0,
        rough_log(habit.timer / USUAL_TIMER),
        f32::from(site.was_just_passed(intent.time)),
        // How much anyone wants it, and who has come.
        rough_log(site.visits) - 1.0,
        log_share(site.stops.share(0.5, |stopped| stopped), 0.05) + 0.5,
        log_share(site.visitors.share(0.5, |visitor| visitor == intent.player), 0.2) + 0.4,
        // How much this player needs it: for health, by their weapon, by what they have, and this far into a life.
        heals * intent.hurt(),
        heals * f32::from(intent.health.is_some_and(is_healthier_than_any)),
        heals,
        log_share(habit.weapons.share(0.3, |weapon| weapon == intent.weapon), 0.05) + 1.0,
        if has_it { log_share(again, 0.05) + 0.7 } else { 0.0 },
        if has_it { 0.0 } else { log_share(1.0 - again, 0.05) + 0.7 },
        if intent.has_just_spawned() { 0.0 } else { log_share(late, 0.05) },
    ]);
    features
}

/// A tag wherever it may occur, which has followed the player's last goal with the share `follows`.
pub(super) fn of_tag(habit: &Habit, follows: f32) -> Features {
    let mut features = [0.0; FEATURES];
    features[FIRST_OF_TAG..].copy_from_slice(&[
        1.0,
        log_share(follows, 0.02) + 1.5,
        log_share(habit.roaming(), 0.02) + 1.5,
    ]);
    features
}
