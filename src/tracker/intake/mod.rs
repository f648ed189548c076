//! Turns what a game sends into clean tracks, and reads them in terms that suit any game.

mod camera_detector;
mod history;
mod holds;
mod rate;
mod situation;
mod speeds;
mod surroundings;
mod timeline;
mod track;

pub(super) use camera_detector::CameraDetector;
pub(super) use history::Sample;
pub(super) use situation::Situation;
pub(super) use speeds::{PlayerSpeed, Scale, Speeds};
pub(super) use surroundings::{Other, Presence, Surroundings};
pub(super) use timeline::Timeline;
pub(super) use track::{Link, Track};
