//! The plugin, without a window.

mod lifecycle;
mod replay;
mod stage;
mod turret;
