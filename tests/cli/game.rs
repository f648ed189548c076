//! Record playtests, train on the command line, ship the model, load it, play.

use std::fs::File;

use forecase::model::Model;
use forecase::trace::{Column, CsvWriter, Record};
use forecase::{DVec3, Observed, Projectile, Sighting, Tracker, TrackerConfig, Up};

use crate::Desk;

/// Laps of a square on the ground of a y-up game, at 20 frames and 10 units a second.
fn place(frame: u32) -> DVec3 {
    let along = f64::from(frame % 30) / 2.0;
    let [x, z] = [[along, 0.0], [15.0, along], [15.0 - along, 15.0], [0.0, 15.0 - along]][(frame / 30 % 4) as usize];
    DVec3::new(x, 2.0, z)
}

fn playtest() -> Desk {
    let desk = Desk::with(&[]);
    let file = File::create(desk.path("playtest.csv")).unwrap();
    let mut writer = CsvWriter::new(file, [Column::X, Column::Y, Column::Z]).unwrap();
    for frame in 0..1200 {
        let time = f64::from(frame) / 20.0;
        writer.write(&Record { time, entity: "ada", position: Some(place(frame)), ..Record::default() }).unwrap();
    }
    writer.flush().unwrap();
    desk
}

/// The mean miss half a second ahead, over the first lap of a game whose clock starts at 0.
fn first_lap(tracker: &mut Tracker) -> f64 {
    tracker.change_level("yard");
    let player = tracker.player_named("ada");
    let misses = (0..120).map(|frame| {
        let observed = tracker.observe(Sighting::new(f64::from(frame) / 20.0, player, place(frame))).unwrap();
        assert_eq!(observed, if frame == 0 { Observed::Started } else { Observed::Continued });
        tracker.forecast(player).unwrap().position_in(0.5).distance(place(frame + 10))
    });
    misses.sum::<f64>() / 120.0
}

#[test]
fn a_model_trained_on_the_command_line_works_in_a_y_up_game() {
    let desk = playtest();
    let untrained = first_lap(&mut Tracker::new(TrackerConfig { up: Up::Y, ..TrackerConfig::default() }).unwrap());
    for command in ["predict", "eval --methods tracker"] {
        desk.run(&format!("{command} playtest.csv --y-up --level yard --save ai.model"));
        let mut tracker = Tracker::load(desk.path("ai.model")).unwrap();
        assert_eq!((tracker.config().up, tracker.time(), tracker.players().len()), (Up::Y, None, 0));
        let trained = first_lap(&mut tracker);
        assert!(trained < 0.5 * untrained, "{command}: {trained} against {untrained}");
        assert_eq!(tracker.stats().levels, 1);

        let forecast = tracker.forecast(Tracker::player_number("ada")).unwrap();
        let lob = forecast.intercept([-20.0, 2.0, 0.0], Projectile::new(30.0).gravity(10.0)).unwrap();
        assert!(lob.direction.y > 0.05, "{lob:?}");
    }
}

#[test]
fn a_model_keeps_the_up_axis_that_it_was_trained_with() {
    let desk = playtest();
    for (axis, up) in [("x", Up::X), ("-y", Up::NegativeY), ("y", Up::Y)] {
        desk.run(&format!("predict playtest.csv --up {axis} --save ai.model"));
        assert_eq!(Tracker::load(desk.path("ai.model")).unwrap().config().up, up);
    }
    assert!(desk.refuse("predict playtest.csv --up x --load ai.model").contains("up axis is Y"));
    desk.run("predict playtest.csv --save z.model");
    assert!(desk.refuse("merge z.model ai.model -o both.model").contains("ai.model: `up`"));
}

#[test]
fn a_model_of_the_command_line_merges_into_a_default_tracker() {
    let desk = playtest();
    desk.run("predict playtest.csv --save ai.model");
    let mut tracker = Tracker::default();
    tracker.merge(&Tracker::load(desk.path("ai.model")).unwrap()).unwrap();
    assert!(tracker.stats().motion_cases > 0);
}
