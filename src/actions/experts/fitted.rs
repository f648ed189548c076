//! Written by `fit/actions.py`, from the `fit` matches of `fit/matches.toml`. Do not edit.
#![allow(clippy::approx_constant, clippy::needless_update)]

use super::similarity::Differences;

#[rustfmt::skip]
pub const COSTS: Differences = Differences {
    height: 0.58, forward: 0.37, advance: 0.67, climb: 0.64, rival_ahead: 0.48, rival_above: 0.39,
    landing: 0.47, airborne: 0.51, speed: 0.64, unhurt: 0.48, rival_distance: 0.38, aloft: 0.38,
    rival_advance: 0.54, rival_climb: 0.59, height_soon: 0.62, off_centre: 0.38, drop: 0.45, closing: 1.16,
    rival_hurt: 0.91, just_landed: 0.61, lands_soon: 0.62, action: 4.76, previous: 0.81, earlier: 0.76,
    held_a_beat: 0.7, held: 0.77, age: 0.84, rival: 0.53, rival_previous: 0.49, rival_timing: 0.94,
    rival_age: 0.36, player: 1.74, ..Differences::all(0.0)
};
