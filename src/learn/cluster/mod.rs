//! Clustering: a few centres that stand for many points.
//!
//! Points are rows of one flat slice, so that their width can be chosen at run time.
//!
//! ```
//! use forecase::learn::cluster::k_means;
//!
//! let points = [0.0, 0.0, 0.0, 2.0, 9.0, 0.0, 9.0, 2.0];
//! let clusters = k_means(&points, 2, 2, &[], 7)?;
//! assert_eq!(clusters.centre(clusters.nearest(&[8.0, 5.0])), [9.0, 1.0]);
//! # Ok::<(), forecase::SettingError>(())
//! ```

mod centres;
mod k_means;
mod neural_gas;

pub use centres::Clusters;
pub use k_means::k_means;
pub use neural_gas::neural_gas;
