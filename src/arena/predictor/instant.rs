//! What the simpler methods read from the sightings of one instant.

use glam::DVec3;

use crate::{SettingError, Sighting};

/// A wait of this share of another counts as the whole, which forgives the rounding of times in a trace.
pub(super) const ALMOST: f64 = 0.99;

/// The sightings that have a position, once every sighting has passed its check.
pub(super) fn placed<'s, 'a>(
    instant: &'s [Sighting<'a>],
) -> Result<impl Iterator<Item = (&'s Sighting<'a>, DVec3)>, SettingError> {
    instant.iter().try_for_each(Sighting::check)?;
    Ok(instant.iter().filter_map(|sighting| Some((sighting, sighting.position?))))
}

/// The way to the rival that `sighting` names, or else to the nearest entity outside its team; zero if it is alone.
pub(super) fn to_rival(sighting: &Sighting<'_>, position: DVec3, instant: &[Sighting<'_>]) -> DVec3 {
    let opposes = |other: &&Sighting<'_>| {
        other.player != sighting.player && (other.team.is_none() || other.team != sighting.team)
    };
    let nearest = || {
        let places = instant.iter().filter(opposes).filter_map(|other| other.position);
        places.min_by(|a, b| a.distance_squared(position).total_cmp(&b.distance_squared(position)))
    };
    sighting.rival.or_else(nearest).map_or(DVec3::ZERO, |rival| rival - position)
}
