//! Checks on recorded matches, read from the folder that `FORECASE_MATCHES` names.

use std::path::Path;

use forecase::arena::{Method, Settings};
use forecase::cases::Eviction;
use forecase::eval::{Cell, Study, Sweep, Table};
use forecase::trace::Trace;

use crate::scenes::figure;

fn open(names: &[&str]) -> Vec<(String, Trace)> {
    let folder = std::env::var("FORECASE_MATCHES").expect("FORECASE_MATCHES names the folder that holds `traces`");
    let open = |name| Trace::open(Path::new(&folder).join(format!("traces/{name}.csv"))).unwrap();
    names.iter().map(|&name| (name.into(), open(name))).collect()
}

fn every_method(name: &str, horizon: f64, hit_radius: f64) -> Table {
    let settings = Settings { horizon, ..Settings::default() };
    Study { settings, hit_radius: Some(hit_radius), ..Study::default() }.run(&open(&[name])).unwrap().summary()
}

#[test]
#[ignore = "needs recorded matches"]
fn the_tracker_beats_every_baseline_in_every_kind_of_game() {
    let matches = [
        ("shooter/q2_q2rdm2_duel_1", 0.5, 40.0),
        ("team/qw_dm2_4on4_1", 0.5, 40.0),
        ("fighter/melee_5", 0.25, 10.0),
        ("cars/rocket_9", 0.5, 150.0),
        ("walkers/ped_hotel", 2.0, 0.4),
    ];
    for (name, horizon, hit_radius) in matches {
        let table = every_method(name, horizon, hit_radius);
        for method in Method::ALL.into_iter().filter(|&method| method != Method::Tracker) {
            assert!(figure(&table, "tracker", "error") < figure(&table, method.name(), "error"), "{name}\n{table}");
        }
        if name.starts_with("fighter") {
            for question in ["action", "next_action", "next_action_at_start"] {
                assert!(figure(&table, "tracker", question) > figure(&table, "n-gram", question), "{table}");
            }
        }
    }
}

#[test]
#[ignore = "needs recorded matches"]
fn at_a_tight_capacity_the_metric_beats_oldest_first_and_random_eviction() {
    let traces = open(&[
        "shooter/cpma_cpm15_duel_1",
        "shooter/cpma_cpm3a_duel_1",
        "shooter/cpma_pukka3tourney2_duel_1",
        "shooter/cpma_pukka3tourney2_duel_3",
        "shooter/q2_q2dm1_duel_1",
        "shooter/q2_q2rdm2_duel_1",
        "shooter/q3_pro-q3dm6_duel_2",
        "shooter/ql_hektik_duel_1",
        "shooter/qw_bravado_duel_1",
        "shooter/qw_povdmm4_duel_1",
    ]);
    let eviction = vec![Eviction::Metric, Eviction::Oldest, Eviction::Random];
    let sweep = Sweep { capacity: vec![512], eviction, ..Sweep::default() };
    let study = Study { contenders: vec![Method::Tracker.into()], sweep, ..Study::default() };
    let (_, table) = study.run(&traces).unwrap().sections().remove(0);
    let [oldest, random] = [1, 2].map(|row| match table.get(row, "error_change") {
        Some(Cell::Estimate(worse)) => worse,
        _ => panic!("{table}"),
    });
    assert!(oldest.mean > oldest.margin.unwrap(), "{table}");
    assert!(random.mean > random.margin.unwrap(), "{table}");
}
