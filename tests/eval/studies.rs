//! Many traces, methods and settings at once.

use std::sync::atomic::{AtomicUsize, Ordering};

use forecase::arena::Method;
use forecase::eval::{Cell, Progress, Study, Sweep};
use forecase::trace::Trace;

use crate::scenes::{figure, lap, read, walk};

fn laps() -> Vec<(String, Trace)> {
    [4, 5, 6].map(|side| (format!("side {side}"), walk(400, |tick| lap(side, tick)))).into()
}

#[test]
fn any_number_of_threads_gives_the_same_result() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Study::default().run(&laps()).unwrap())
    };
    assert_eq!(on(1), on(5));
}

#[test]
fn a_sweep_reaches_the_methods_that_use_it_and_pairs_their_errors() {
    let contenders = [Method::Linear, Method::Paper].map(Into::into).into();
    let study = Study { contenders, sweep: Sweep { views: vec![true, false], ..Sweep::default() }, ..Study::default() };
    let table = study.run(&laps()).unwrap().summary();
    let column = |name| (0..table.rows().len()).map(|row| table.get(row, name).unwrap().clone()).collect::<Vec<_>>();
    assert_eq!(column("views"), [Cell::Empty, "true".into(), "false".into()]);
    let [_, Cell::Estimate(with), Cell::Estimate(without)] = column("error")[..] else { panic!("{table}") };
    let [Cell::Empty, Cell::Empty, Cell::Estimate(change)] = column("error_change")[..] else { panic!("{table}") };
    assert!(change.mean > 0.1 && (change.mean - (without.mean - with.mean)).abs() < 1e-9, "{table}");
}

#[test]
fn progress_adds_up_to_the_plan() {
    let (planned, scored) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let contenders = [Method::Linear, Method::Gun].map(Into::into).into();
    let sweep = Sweep { horizon: vec![0.2, 0.5], k: vec![1, 2], ..Sweep::default() };
    let count = |news: Progress<'_>| match news {
        Progress::Planned(rows) => planned.store(rows, Ordering::Relaxed),
        Progress::Scored(rows) => drop(scored.fetch_add(rows, Ordering::Relaxed)),
        _ => {}
    };
    let traces = [("long".into(), walk(2500, |tick| lap(7, tick)))];
    Study { contenders, sweep, ..Study::default() }.run_with(&traces, count).unwrap();
    assert_eq!((planned.into_inner(), scored.into_inner()), (6 * 2500, 6 * 2500));
}

#[test]
fn turns_without_positions_are_scored_beside_the_best_ngram() {
    let rows: String = (0..300).map(|turn| format!("{turn},ada,{}\n", ["rock", "rock", "paper"][turn % 3])).collect();
    let outcomes = Study::default().run(&[("turns".into(), read(&format!("time,entity,action\n{rows}")))]).unwrap();
    let [("Actions", table)] = &outcomes.sections()[..] else { panic!("{}", outcomes.summary()) };
    assert_eq!(figure(table, "repeat", "action"), 100.0 / 299.0);
    assert!(figure(table, "n-gram", "action") > 0.98 && figure(table, "n-gram", "next_action") > 0.98);
}

#[test]
fn an_error_names_the_trace() {
    let traces = [laps(), vec![("brief".into(), walk(3, |tick| lap(5, tick)))]].concat();
    let study = Study { contenders: vec![Method::Linear.into()], ..Study::default() };
    assert!(study.run(&traces).unwrap_err().to_string().starts_with("brief: nothing to score"));
}
