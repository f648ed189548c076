//! A sighting that owns its names.

use super::texts::{Place, Texts};
use crate::Sighting;

/// Room for a weapon, an action and a few event tags.
const INLINE_BYTES: usize = 96;

#[derive(Debug)]
pub(super) struct Parcel {
    numbers: Sighting<'static>,
    texts: Texts<INLINE_BYTES>,
    weapon: Option<Place>,
    action: Option<Place>,
    context: Option<Place>,
    events: Place,
}

impl Parcel {
    pub fn new(sighting: &Sighting) -> Self {
        let mut texts = Texts::default();
        let weapon = sighting.weapon.map(|weapon| texts.push(weapon));
        let action = sighting.action.map(|action| texts.push(action));
        let context = sighting.context.map(|context| texts.push(context));
        let events = texts.push(sighting.events);
        Self { numbers: renamed(sighting, [None; 3], ""), texts, weapon, action, context, events }
    }

    pub fn sighting(&self) -> Sighting<'_> {
        let text = |place| self.texts.get(place);
        renamed(&self.numbers, [self.weapon, self.action, self.context].map(|place| place.map(text)), text(self.events))
    }
}

/// `..sighting` would keep the old names' lifetime.
fn renamed<'a>(sighting: &Sighting, [weapon, action, context]: [Option<&'a str>; 3], events: &'a str) -> Sighting<'a> {
    let Sighting { time, player, position, velocity, facing, rival, team, health, armor, firing, platform, .. } =
        *sighting;
    Sighting {
        time,
        player,
        position,
        velocity,
        facing,
        rival,
        team,
        health,
        armor,
        weapon,
        firing,
        action,
        context,
        events,
        platform,
    }
}
