//! Agents learned from traces.

pub mod agent;
pub mod combat;
pub mod reactive;
pub mod tactics;
