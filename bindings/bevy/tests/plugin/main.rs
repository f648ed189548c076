//! The plugin, without a window.

mod features;
mod fixed;
mod lifecycle;
mod replay;
mod shadow;
mod stage;
mod turret;
