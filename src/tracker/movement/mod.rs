//! Reading a player's recent movement, in terms that suit any game.

pub(super) mod company;
pub(super) mod frame;
pub(super) mod history;
pub(super) mod pace;
pub(super) mod path;
pub(super) mod situation;
pub(super) mod timeline;
