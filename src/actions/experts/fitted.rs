//! Written by `fit/actions.py`, from the `fit` matches of `fit/matches.toml`. Do not edit.
#![allow(clippy::approx_constant, clippy::needless_update)]

use super::similarity::Differences;

#[rustfmt::skip]
pub const COSTS: Differences = Differences {
    height: 0.64, forward: 0.36, advance: 0.63, climb: 0.61, rival_ahead: 0.43, rival_above: 0.38,
    landing: 0.48, airborne: 0.52, speed: 0.6, unhurt: 0.51, rival_distance: 0.37, aloft: 0.38,
    rival_advance: 0.54, rival_climb: 0.57, height_soon: 0.63, off_centre: 0.36, drop: 0.46, closing: 1.05,
    rival_hurt: 0.93, just_landed: 0.67, lands_soon: 0.62, action: 4.58, previous: 0.87, earlier: 0.76,
    held_a_beat: 0.7, held: 0.67, age: 0.73, rival: 0.54, rival_previous: 0.48, rival_timing: 0.91,
    rival_age: 0.38, player: 1.59, ..Differences::all(0.0)
};
