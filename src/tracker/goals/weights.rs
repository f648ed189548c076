//! The weights before any learning.

use super::features::{CalibratorFeatures, GeometryFeatures, ShortlistFeatures, SiteFeatures, TagFeatures};

pub(super) const GEOMETRY: GeometryFeatures = GeometryFeatures {
    from_path: -1.1,
    from_path_if_present: -0.45,
    other_floor: -0.5,
    off_one_second: -0.15,
    far: 0.4,
    passed_at_once: -0.3,
    passed_shortly: 0.3,
    least_miss: -0.1,
    moving_towards: 0.45,
    looking_at: 0.6,
    turning_towards: 0.35,
    continuing_towards: -0.45,
};

pub(super) const SITE: SiteFeatures = SiteFeatures {
    is_site: -0.85,
    approach_share: 0.2,
    timely_approaches: 0.35,
    timely_approaches_if_ready: 0.15,
    passed_on_approaches: 0.45,
    pool_support: 0.2,
    follows_last_site: 0.05,
    readiness: 0.7,
    presence: -0.35,
    just_respawned: 0.5,
    as_soon_before: 0.45,
    respawn_time: 0.15,
    just_passed: -0.3,
    visits: 0.7,
    stop_share: 0.75,
    own_visit_share: 0.2,
    heals_hurt: 1.1,
    heals_healthiest: -1.15,
    heals: 0.45,
    same_weapon: 0.3,
    taken_again: 0.3,
    taken_first: 0.25,
    taken_late: 0.65,
};

pub(super) const TAG: TagFeatures =
    TagFeatures { is_tag: -1.7, is_unplaced: 0.0, follows_last_tag: 0.3, new_place_share: -0.3 };

pub(super) const CALIBRATOR: CalibratorFeatures =
    CalibratorFeatures { constant: -0.7, top_log_odds: 0.75, total_log_odds: 0.15 };

pub(super) const SHORTLIST: ShortlistFeatures =
    ShortlistFeatures { closest_approach: 1.4, visits: 1.0, readiness: 0.7, just_taken: -1.0, from_path: -2.9 };
