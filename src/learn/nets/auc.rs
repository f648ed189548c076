//! How well scores separate two classes.

/// The area under the ROC curve: the chance that a `true` case scores above a `false` one, ties counting half.
///
/// 0.5 is guessing and 1 is perfect. `None` unless both classes occur.
///
/// ```
/// use forecase::learn::nets::auc;
///
/// assert_eq!(auc([(0.1, false), (0.4, false), (0.4, true), (0.9, true)]), Some(0.875));
/// ```
pub fn auc(cases: impl IntoIterator<Item = (f32, bool)>) -> Option<f64> {
    let mut cases: Vec<(f32, bool)> = cases.into_iter().collect();
    cases.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut wins, mut trues, mut falses) = (0.0, 0.0, 0.0);
    for tied in cases.chunk_by(|a, b| a.0 == b.0) {
        let tied_trues = tied.iter().filter(|(_, class)| *class).count() as f64;
        let tied_falses = tied.len() as f64 - tied_trues;
        wins += tied_trues * (falses + tied_falses / 2.0);
        trues += tied_trues;
        falses += tied_falses;
    }
    (trues * falses > 0.0).then(|| wins / (trues * falses))
}
