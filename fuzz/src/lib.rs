//! What the fuzz targets and their seeds share.

pub mod models;
pub mod readers;
#[path = "../../tests/model/samples.rs"]
pub mod samples;
