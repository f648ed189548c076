//! The trait for whoever drives a fighter.

use super::{Controls, Fighter, World};

/// Drives one fighter: the one trait that a new kind of player implements.
///
/// ```
/// use forecase::arena::{Controls, Entrant, Map, Player, Senses, World};
///
/// struct Spinner;
///
/// impl Player for Spinner {
///     fn act(&mut self, senses: &Senses) -> Controls {
///         Controls { turn: 6.0, forward: 1.0, fire: senses.rival().is_some(), ..Controls::default() }
///     }
/// }
///
/// let mut world = World::new(Map::default(), [Entrant::new("red"), Entrant::new("blue")], 7);
/// world.play(&mut [&mut Spinner, &mut Spinner]);
/// assert_eq!(world.fighters()[0].tally.shots, 1);
/// ```
pub trait Player: Send {
    /// Chooses this tick's controls. It is also called while the fighter is dead, when they have no effect.
    fn act(&mut self, senses: &Senses) -> Controls;
}

/// The world as one fighter finds it.
#[derive(Clone, Copy, Debug)]
pub struct Senses<'a> {
    /// Everything, including what is behind walls.
    pub world: &'a World,
    /// The fighter's place in [`World::fighters`].
    pub id: usize,
}

impl<'a> Senses<'a> {
    /// The fighter being driven.
    pub fn me(&self) -> &'a Fighter {
        &self.world.fighters()[self.id]
    }

    /// The nearest living rival, in sight or not.
    pub fn rival(&self) -> Option<&'a Fighter> {
        let distance = |other: &Fighter| other.position.distance_squared(self.me().position);
        let others = self.world.fighters().iter().enumerate();
        let rivals = others.filter(|(id, other)| other.is_alive() && self.world.are_rivals(self.id, *id));
        rivals.map(|(_, other)| other).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Whether `other` is behind no wall, and not ducking behind cover.
    pub fn sees(&self, other: &Fighter) -> bool {
        let (map, eye) = (self.world.map(), self.me().position);
        map.in_sight(eye, other.position) && !(other.controls.duck && map.shelters(other.position, eye))
    }
}
