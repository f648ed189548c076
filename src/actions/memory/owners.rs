//! The players whom cases and counts belong to, as small numbers.

use super::average::Record;
use super::question::Question;

/// Beyond this many, a newcomer takes the number of a player who has left.
const USUAL: usize = 256;
/// Beyond this many at once, newcomers share the last number.
const MOST: usize = 16_384;

/// By [`Question::kind`].
pub type Records = [Record; Question::KINDS];

#[derive(Clone, Debug, Default)]
pub struct Owner {
    pub player: Option<u64>,
    /// When they last joined, as a count of all joinings.
    pub joined: u64,
    pub records: Records,
}

#[derive(Clone, Debug, Default)]
pub struct Owners(Vec<Owner>);

impl Owners {
    /// From each one's player, and when they joined.
    pub fn of(saved: Vec<(Option<u64>, u64)>) -> Result<Self, String> {
        if saved.len() > MOST {
            return Err(format!("it remembers the actions of more than {MOST} players"));
        }
        Ok(Self(saved.into_iter().map(|(player, joined)| Owner { player, joined, ..Owner::default() }).collect()))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Owner> {
        self.0.iter_mut()
    }

    pub fn get(&self, number: u16) -> Option<&Owner> {
        self.0.get(usize::from(number))
    }

    pub fn get_mut(&mut self, number: u16) -> Option<&mut Owner> {
        self.0.get_mut(usize::from(number))
    }

    pub fn iter(&self) -> impl Iterator<Item = (u16, &Owner)> {
        (0..MOST as u16).zip(&self.0)
    }

    fn find(&self, player: u64) -> Option<u16> {
        self.iter().find(|(_, owner)| owner.player == Some(player)).map(|(number, _)| number)
    }

    /// Frees the number of `player`, and returns it.
    pub fn remove(&mut self, player: u64) -> Option<u16> {
        self.find(player).inspect(|&number| self.0[usize::from(number)] = Owner::default())
    }

    /// The number of `player`, and whether it was taken from someone else, whose habits must now be forgotten.
    pub fn join(&mut self, player: u64, is_present: impl Fn(u64) -> bool) -> (u16, bool) {
        let joined = self.0.iter().map(|owner| owner.joined).max().unwrap_or(0).saturating_add(1);
        let is_spare = |owner: &Owner| owner.player.is_none_or(|other| self.0.len() >= USUAL && !is_present(other));
        let spare = || {
            self.iter()
                .filter(|(_, owner)| is_spare(owner))
                .min_by_key(|(_, owner)| owner.joined)
                .map(|(number, _)| number)
        };
        let number = match self.find(player).or_else(spare) {
            Some(number) => number,
            None if self.0.len() >= MOST => return (MOST as u16 - 1, false),
            None => {
                self.0.push(Owner::default());
                self.0.len() as u16 - 1
            }
        };
        let owner = &mut self.0[usize::from(number)];
        let is_taken = owner.player.is_some_and(|other| other != player);
        *owner =
            Owner { player: Some(player), joined, records: if is_taken { Default::default() } else { owner.records } };
        (number, is_taken)
    }
}
