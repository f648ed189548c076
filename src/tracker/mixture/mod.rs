//! Weighs the experts by their record.

pub(crate) mod blend;
