//! Saving, loading, merging and inspecting models.

use std::fs;

use forecase::Tracker;
use forecase::model::Model;

use crate::{Desk, duel, rows};

fn halves() -> Desk {
    Desk::with(&[("all.csv", &duel(0..600)), ("first.csv", &duel(0..300)), ("second.csv", &duel(300..600))])
}

#[test]
fn a_match_saved_halfway_continues_exactly() {
    let desk = halves();
    desk.run("predict first.csv --save half.model");
    assert_eq!(rows(&desk.run("predict second.csv --load half.model")), rows(&desk.run("predict all.csv"))[300..]);
}

#[test]
fn a_loaded_model_starts_a_new_match_when_the_clock_restarts() {
    let desk = halves();
    let fresh = desk.run("predict first.csv --save duel.model");
    let again = desk.run("predict first.csv --load duel.model --save duel.model");
    let x: f64 = rows(&again)[0][2].parse().unwrap();
    assert!(x.abs() < 200.0, "the player is at the spawn, and not where the last match ended: {x}");
    assert_ne!(again, fresh);
}

#[test]
fn merge_joins_models_within_a_capacity() {
    let desk = halves();
    desk.run("predict first.csv --save a.model");
    desk.run("predict second.csv --save b.model");
    desk.run("merge a.model b.model -o both.model");
    desk.run("merge a.model b.model -o small.model --capacity 16");
    let cases = |name| Tracker::load(desk.path(name)).unwrap().stats().motion_cases;
    assert!(cases("both.model") > cases("a.model").max(cases("b.model")));
    assert!((1..=24).contains(&cases("small.model")));
}

#[test]
fn inspect_describes_a_model_and_every_command_refuses_a_damaged_one() {
    let desk = halves();
    desk.run("predict first.csv --save duel.model");
    let description = desk.run("inspect duel.model");
    assert!(description.contains("tracker") && description.contains("p1, p2"), "{description}");

    let bytes = fs::read(desk.path("duel.model")).unwrap();
    fs::write(desk.path("cut.model"), &bytes[..bytes.len() / 2]).unwrap();
    for command in ["inspect cut.model", "predict first.csv --load cut.model", "merge duel.model cut.model -o c.model"]
    {
        assert!(desk.refuse(command).contains("cut.model: the model is truncated"), "{command}");
    }
    assert!(desk.refuse("inspect first.csv").contains("not a forecase model"));
}
