//! The one progress bar.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar of `steps` on standard error, which shows only on a terminal and clears itself when dropped.
pub fn bar(doing: &'static str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {eta} left").expect("the template is valid");
    ProgressBar::new(steps as u64).with_style(style).with_message(doing).with_finish(ProgressFinish::AndClear)
}
