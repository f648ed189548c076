//! The plugin, without a window.

mod features;
mod fixed;
mod lifecycle;
mod replay;
mod stage;
mod turret;
