//! Whole paths, scored on windows.

use forecase::arena::Method;
use forecase::eval::{Learning, Paths, Study, Sweep, Windows};
use forecase::trace::Trace;

use crate::scenes::{lap, walk};

fn study(method: Method, learning: Learning) -> Study {
    let windows = Some(Windows { learning: vec![learning], ..Windows::default() });
    Study { contenders: vec![method.into()], windows, ..Study::default() }
}

/// The figures on the first trace.
fn paths(method: Method, learning: Learning, traces: &[Trace]) -> Paths {
    let traces: Vec<_> = traces.iter().map(|trace| ("walk".to_owned(), trace.clone())).collect();
    study(method, learning).run(&traces).unwrap().all()[0].score.paths.unwrap()
}

#[test]
fn the_measures_are_those_of_the_field() {
    let line = [walk(30, |tick| [f64::from(tick), 0.0])];
    for learning in [Learning::Online, Learning::Frozen] {
        let still = paths(Method::None, learning, &line);
        assert_eq!((still.windows, still.ade, still.fde, still.best, still.nll), (11, 6.5, 12.0, None, None));
        assert!(paths(Method::Linear, learning, &line).fde < 1e-9);
    }
}

#[test]
fn only_an_online_tracker_learns_the_scene() {
    let laps = [walk(1200, |tick| lap(15, tick)), walk(300, |tick| lap(9, tick))];
    let [online, frozen, left_out] =
        [Learning::Online, Learning::Frozen, Learning::LeaveOneOut].map(|it| paths(Method::Tracker, it, &laps));
    assert!(online.ade < 0.5 * frozen.ade.min(left_out.ade), "{online:?} {frozen:?} {left_out:?}");
    assert!(online.nll < frozen.nll && frozen != left_out);
    assert!(frozen.best.is_some_and(|[ade, fde]| ade < frozen.ade && fde < frozen.fde), "{frozen:?}");
}

#[test]
fn a_frozen_tracker_sees_nothing_before_its_window() {
    // The first twelve ticks are in no window, since a jump ends them.
    let after = |first: fn(u32) -> [f64; 2]| {
        [walk(60, |tick| if tick < 12 { first(tick).map(|along| along - 1e3) } else { lap(15, tick) })]
    };
    let [a, b] = [after(|tick| lap(2, tick)), after(|tick| lap(20, tick))];
    assert_eq!(paths(Method::Tracker, Learning::Frozen, &a), paths(Method::Tracker, Learning::Frozen, &b));
    assert_ne!(paths(Method::Tracker, Learning::Online, &a), paths(Method::Tracker, Learning::Online, &b));
}

#[test]
fn what_cannot_be_scored_is_refused() {
    let refusal =
        |study: Study, ticks| study.run(&[("a".into(), walk(ticks, |at| lap(9, at)))]).unwrap_err().to_string();
    assert!(refusal(study(Method::Linear, Learning::LeaveOneOut), 40).contains("two traces"));
    assert!(refusal(study(Method::Linear, Learning::Online), 19).contains("for 2 s"));
    let sweep = Sweep { horizon: vec![1.0], ..Sweep::default() };
    assert!(refusal(Study { sweep, ..study(Method::Linear, Learning::Online) }, 40).contains("`predicted` sets it"));
}
