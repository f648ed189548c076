//! How good a candidate looks, as named numbers for the ranker.
//!
//! Added constants centre each feature roughly on zero, so that learning one weight hardly disturbs the others.

use super::approaches::Vote;
use super::player_state::PlayerState;
use super::site::Site;
use super::tag_stats::{TRAVEL_TIME, TagStats, USUAL_RESPAWN};
use crate::behaviour::ConditionalLogit;
use crate::learn::lanes::rough_log2;

/// Declares a group of features. Their values and their weights both fill it by name.
macro_rules! features {
    ($(#[$doc:meta])* $group:ident { $($(#[$about:meta])* $name:ident,)* }) => {
        $(#[$doc])*
        pub(super) struct $group<T = f32> {
            $($(#[$about])* pub $name: T,)*
        }

        impl $group {
            pub const NAMES: &[&str] = &[$(stringify!($name)),*];
        }

        impl<T> $group<T> {
            #[inline(always)]
            pub fn into_array(self) -> [T; $group::NAMES.len()] {
                [$(self.$name),*]
            }
        }
    };
}

features! {
    /// How the player moves in relation to a site.
    GeometryFeatures {
        /// Where it lies: near the path, which counts more if its goal is there; on its floor; a second away.
        from_path,
        from_path_if_present,
        other_floor,
        off_one_second,
        far,
        /// How many futures pass it at once, and shortly, and how near the nearest comes.
        passed_at_once,
        passed_shortly,
        least_miss,
        /// Whether the player is bound in its direction.
        moving_towards,
        looking_at,
        turning_towards,
        continuing_towards,
    }
}

features! {
    /// What changes slowly about a site.
    SiteFeatures {
        is_site,
        /// What led here before.
        approach_share,
        timely_approaches,
        timely_approaches_if_ready,
        passed_on_approaches,
        pool_support,
        follows_last_site,
        /// Whether it is there: by the respawn time, only just, by past intervals, and unless someone found it missing.
        readiness,
        presence,
        just_respawned,
        as_soon_before,
        respawn_time,
        just_passed,
        /// How much anyone wants it, and who has come.
        visits,
        stop_share,
        own_visit_share,
        /// How much this player needs it: for health, by their weapon, by what they have, and this far into a life.
        heals_hurt,
        heals_healthiest,
        heals,
        same_weapon,
        taken_again,
        taken_first,
        taken_late,
    }
}

features! {
    /// A tag wherever it may occur.
    TagFeatures {
        is_tag,
        /// Whether the player has no position, so that no site competes.
        is_unplaced,
        follows_last_tag,
        new_place_share,
    }
}

features! {
    /// What is cheap enough to ask of every site, to find those worth a closer look.
    ShortlistFeatures {
        closest_approach,
        visits,
        readiness,
        just_taken,
        from_path,
    }
}

features! {
    /// What the ranker claims for the likeliest tag: its log odds, and the log odds that any candidate is right.
    CalibratorFeatures {
        constant,
        top_log_odds,
        total_log_odds,
    }
}

const FIRST_OF_SITE: usize = GeometryFeatures::NAMES.len();
const FIRST_OF_TAG: usize = FIRST_OF_SITE + SiteFeatures::NAMES.len();
const FEATURES: usize = FIRST_OF_TAG + TagFeatures::NAMES.len();
/// A candidate is a site or a tag, and has zeros for the other kind's features.
pub(super) type Features = [f32; FEATURES];
pub(super) type GoalRanker = ConditionalLogit<FEATURES>;

/// The names of the [`Features`].
pub(super) fn names() -> Vec<&'static str> {
    [GeometryFeatures::NAMES, SiteFeatures::NAMES, TagFeatures::NAMES].concat()
}

pub(super) fn join(geometry: GeometryFeatures, site: SiteFeatures, tag: TagFeatures) -> Features {
    let mut features = [0.0; FEATURES];
    features[..FIRST_OF_SITE].copy_from_slice(&geometry.into_array());
    features[FIRST_OF_SITE..FIRST_OF_TAG].copy_from_slice(&site.into_array());
    features[FIRST_OF_TAG..].copy_from_slice(&tag.into_array());
    features
}

/// What has led to one site before.
pub(super) struct SiteEvidence {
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

/// All of a site's features but its geometry.
pub(super) fn of_site(site: &Site, stats: &TagStats, state: &PlayerState, evidence: &SiteEvidence) -> Features {
    let SiteEvidence { distance, vote, support, follows } = *evidence;
    let elapsed = site.since_taken(state.time);
    let readiness = stats.readiness(elapsed);
    let arrival = elapsed + distance + TRAVEL_TIME;
    let as_soon = stats.intervals.share((elapsed / stats.respawn).min(1.0), |interval| interval <= arrival);

    let heals = stats.heals.share(0.0, |has_healed| has_healed);
    let is_healthier_than_any = |now| stats.health.share(0.0, |then| then >= now) == 0.0;
    let again = stats.repeats.share(0.3, |again| again);
    let has_it = state.reached.values().contains(&site.tag.0);
    let late = stats.early.share(0.8, |was_early| !was_early);

    let named = SiteFeatures {
        is_site: 1.0,
        approach_share: vote.share * 3.0,
        timely_approaches: vote.timely.sqrt(),
        timely_approaches_if_ready: vote.timely.sqrt() * readiness,
        passed_on_approaches: vote.passed_on.sqrt(),
        pool_support: support.min(2.0) * 2.0,
        follows_last_site: log_share(follows, 0.1) + 2.0,
        readiness,
        presence: log_share(stats.presence(elapsed), 0.03),
        just_respawned: (1.0 - (stats.overdue(elapsed) - 3.0).abs() / 5.0).max(0.0),
        as_soon_before: log_share(as_soon, 0.03) + 1.0,
        respawn_time: rough_log(stats.respawn / USUAL_RESPAWN),
        just_passed: f32::from(site.was_just_passed(state.time)),
        visits: rough_log(site.visits) - 1.0,
        stop_share: log_share(site.stops.share(0.5, |stopped| stopped), 0.05) + 0.5,
        own_visit_share: log_share(site.visitors.share(0.5, |visitor| visitor == state.player), 0.2) + 0.4,
        heals_hurt: heals * state.hurt(),
        heals_healthiest: heals * f32::from(state.health.is_some_and(is_healthier_than_any)),
        heals,
        same_weapon: log_share(stats.weapons.share(0.3, |weapon| weapon == state.weapon), 0.05) + 1.0,
        taken_again: if has_it { log_share(again, 0.05) + 0.7 } else { 0.0 },
        taken_first: if has_it { 0.0 } else { log_share(1.0 - again, 0.05) + 0.7 },
        taken_late: if state.has_just_spawned() { 0.0 } else { log_share(late, 0.05) },
    };
    let mut features = [0.0; FEATURES];
    features[FIRST_OF_SITE..FIRST_OF_TAG].copy_from_slice(&named.into_array());
    features
}

/// A tag wherever it may occur, which has followed the player's last goal with the share `follows`.
pub(super) fn of_tag(stats: &TagStats, follows: f32, is_placed: bool) -> Features {
    let named = TagFeatures {
        is_tag: 1.0,
        is_unplaced: f32::from(!is_placed),
        follows_last_tag: log_share(follows, 0.02) + 1.5,
        new_place_share: log_share(stats.new_place_share(), 0.02) + 1.5,
    };
    let mut features = [0.0; FEATURES];
    features[FIRST_OF_TAG..].copy_from_slice(&named.into_array());
    features
}
