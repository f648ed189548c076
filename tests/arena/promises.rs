//! Small versions of the experiments in `docs/results.md`.

use forecase::arena::{Method, Role, Style};
use forecase::eval::{MatchFigures, MatchRow, Matches};

fn few() -> Matches {
    Matches { seeds: 0..4, ..Matches::default() }
}

/// The rows of some short matches against one player.
fn rows(style: Style, role: Role, methods: &[Method], base: Matches) -> Vec<MatchRow> {
    let contenders = methods.iter().map(|&method| method.into()).collect();
    let matches = Matches { opponents: vec![style.into()], roles: vec![role], contenders, ..base };
    matches.run().unwrap().rows().to_vec()
}

/// The tracker's figure as a multiple of the baseline's.
fn multiple(style: Style, role: Role, baseline: Method, figure: fn(&MatchFigures) -> f64) -> f64 {
    let rows = rows(style, role, &[baseline, Method::Tracker], few());
    rows[1].ratio(&rows[0], figure).unwrap().mean
}

fn hit_rate(one: &MatchFigures) -> f64 {
    one.whole().hit_rate()
}

#[test]
fn the_tracker_hits_players_who_weave_circle_or_dodge_far_more_often_than_linear_lead() {
    for style in [Style::Charger, Style::Strafer, Style::Dodger] {
        // Over four matches, the multiple is uncertain by a third.
        let rows = rows(style, Role::Shoot, &[Method::Linear, Method::Tracker], Matches { seeds: 0..32, ..few() });
        let hits = rows[1].ratio(&rows[0], hit_rate).unwrap().mean;
        assert!(hits >= 1.75, "{style}: {hits}");
    }
}

#[test]
fn it_is_no_worse_against_the_random_walker() {
    let hits = multiple(Style::Walker, Role::Shoot, Method::Linear, hit_rate);
    assert!(hits >= 0.9, "{hits}");
}

#[test]
fn its_runners_do_better_than_pure_pursuit() {
    assert!(multiple(Style::Collector, Role::Chase, Method::None, |one| one.catches.into()) > 1.25);
    assert!(multiple(Style::Collector, Role::CutOff, Method::None, |one| one.cut_offs.into()) > 1.5);
    assert!(multiple(Style::Collector, Role::Escort, Method::None, |one| one.abreast / one.escorted) > 2.0);
}

#[test]
fn the_hit_rate_rises_with_skill() {
    let base = Matches { skills: vec![0.0, 0.4, 1.0], seconds: 90.0, ..few() };
    let rows = rows(Style::Strafer, Role::Shoot, &[Method::Tracker], base);
    let hits: Vec<_> = rows.iter().map(|row| row.estimate(hit_rate).unwrap().mean).collect();
    assert!(hits.is_sorted() && hits[0] < 0.2 && hits[2] > 0.45, "{hits:?}");
}

#[test]
fn the_error_falls_again_after_a_change_of_style() {
    let row = &rows(Style::Switcher, Role::Watch, &[Method::Tracker], few())[0];
    let error = |start: f64| row.estimate(|one| one.during(start..start + 10.0).error()).unwrap().mean;
    assert!(error(120.0) < 0.9 * error(90.0), "{} then {}", error(90.0), error(120.0));
}
