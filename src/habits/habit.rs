//! A habit, as a game reads it.

use std::fmt;

/// Something that a player does more often than not, too often for luck.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Habit<'a> {
    /// Up to three literals, in alphabetical order and joined by `;`. Empty if they do it whatever holds.
    pub given: &'a str,
    /// What they do.
    pub action: &'a str,
    /// How many of `total` had this action.
    pub count: u32,
    /// The occasions on which `given` held, since the habit last changed.
    pub total: u32,
    /// The chance that they do it on the next occasion.
    pub chance: f64,
}

/// `roll_left given attack(sweep): 9 of 11, chance 0.74`
impl fmt::Display for Habit<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { given, action, count, total, chance } = *self;
        let given = if given.is_empty() { "anything" } else { given };
        write!(formatter, "{action} given {given}: {count} of {total}, chance {chance:.2}")
    }
}
