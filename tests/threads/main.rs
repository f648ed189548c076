//! Threads, rollback and moving platforms.

mod background;
mod engine;
mod parallel;
mod platform;
mod rollback;
mod scenario;
mod stress;
