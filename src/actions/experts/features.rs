//! The numbers that the mixture weighs. Each is of about unit size.

use super::named::named;
use crate::learn::lanes::{low_bits, within};

pub const ACTION_FEATURES: usize = ActionFeatures::NAMES.len();
pub const SCENE_FEATURES: usize = SceneFeatures::NAMES.len();
/// A feature is stored as a whole multiple of this, in one byte.
pub const GRAIN: f32 = 1.0 / 32.0;

named! {
    /// What speaks for one action. Shares are on a logarithmic scale.
    ActionFeatures {
        bias,
        /// Its share of the counts under each of the scene's contexts.
        share_0, share_1, share_2, share_3, share_4, share_5, share_6, share_7, share_8, share_9,
        /// Its share under the current action's age, on a plain scale.
        plain_age_share,
        /// Its chance by the average of the contexts.
        averaged,
        /// Its share of all that has replaced the current action.
        successor,
        /// From the neighbours: see `Candidate`.
        weight, plain_weight, votes, sooner, later, next, nearest, continuation, plain_continuation, chain,
        /// How likely it is to last for most of the time in question.
        lasting,
        /// Whether it is the action before this one, the one before that, or the rival's.
        is_previous, is_earlier, is_rivals,
        /// How much better the scene fits what leads up to it than play in general.
        rival_fit, flight_fit,
        /// Its profile, and how that suits the scene.
        starts_on_landing, starts_when_hurt, landing_match, hurt_match, ground_match, length, starts, is_new,
    }
}

named! {
    /// What holds whichever action is considered.
    SceneFeatures {
        /// How similar the neighbours are, and the share of them that answer.
        similarity, answering,
        /// How often the current action has been seen to end, and how many actions are known.
        experience, vocabulary,
        /// How many counts are behind some of the contexts.
        total_0, total_1, total_2, total_3, total_8, total_9,
        /// How far ahead the question is, and that beside the lookahead of the counts.
        distance, stretch,
        /// How long the action has lasted, in itself and beside its usual length; and how long the rival's has.
        held, overdue, rival_held,
        /// The log odds that it lasts until then: by its own past lengths, with their number, and by all actions'.
        survival, survivors, usual_survival,
        /// Whether a flight will be over by then, or not.
        landed, flying,
        /// The body: see `Measure`.
        closeness, hurt_meanwhile, hurt, height, climb, drop, advance, speed, aloft, just_landed, off_centre,
        rival_ahead, closing, rival_hurt,
    }
}

/// Within what a byte can store.
#[inline]
pub fn limited(feature: f32) -> f32 {
    within(feature, 127.0 * GRAIN)
}

/// A limited feature, in multiples of [`GRAIN`].
#[inline]
pub fn to_byte(feature: f32) -> i8 {
    low_bits(feature / GRAIN) as i8
}
