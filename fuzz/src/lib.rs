//! What the fuzz targets and their seeds share.

pub mod models;
pub mod readers;
