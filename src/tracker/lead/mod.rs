//! The forecast that needs no case: linear lead, corrected by regression.

pub(super) mod prior;
pub(super) mod view;
