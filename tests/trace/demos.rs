//! Quake 2 demos become the rows that were played.

use std::collections::BTreeSet;
use std::path::PathBuf;

use forecase::trace::{Row, Trace};

use crate::demo_writer::{Change, DemoWriter, RAILGUN, RECORDER, RIVAL, WHOLE, skirmish};
use crate::{csv, read, refusal};

fn at(x: f32) -> [Change; 1] {
    [Change::player(RECORDER, [x, 0.0, 0.0])]
}

fn times_and_xs(demo: &DemoWriter) -> Vec<(f64, f64)> {
    read(demo.finish()).rows().iter().map(|row| (row.time, row.position.unwrap().x)).collect()
}

#[test]
fn a_demo_gives_pickups_shots_deaths_and_spawns() {
    let trace = read(skirmish());
    let text = csv(&trace);
    let rival: Vec<&str> = text.lines().filter(|line| line.contains("bob")).collect();
    let expected = [
        "0,bob,,150,0,0,-90,33.75,,,blaster,0,",
        "0.1,bob,,180,0,0,-90,33.75,,,blaster,0,pickup:railgun",
        "0.2,bob,,180,0,0,-90,33.75,,,railgun,1,death",
        "0.4,bob,,0,500,0,-90,33.75,,,blaster,0,spawn",
        "0.5,bob,,0,500,0,-90,33.75,,,blaster,0,",
    ];
    assert_eq!(rival, expected);
    assert_eq!(text.lines().nth(1), Some("0,ada,,1.5,-2,24.125,90,45,100,25,blaster,0,"));
    assert_eq!(read(text), trace);
}

#[test]
fn a_frame_builds_on_the_frame_that_it_names() {
    let mut demo = DemoWriter::default();
    demo.header(34).frame(8, 7, &at(9.0), &[]).frame(9, WHOLE, &at(1.0), &[]);
    demo.frame(10, 9, &at(2.0), &[]).frame(12, 9, &[], &[]);
    assert_eq!(times_and_xs(&demo), [(0.0, 1.0), (0.1, 2.0), (0.3, 1.0)]);
}

#[test]
fn the_clock_stops_in_a_pause() {
    let mut demo = DemoWriter::default();
    demo.header(34);
    for number in 1..=5 {
        demo.paused = (2..=4).contains(&number);
        demo.frame(number, WHOLE, &at(number as f32), &[]);
    }
    assert_eq!(times_and_xs(&demo), [(0.0, 1.0), (0.1, 5.0)]);
}

#[test]
fn each_map_is_a_match() {
    let mut demo = DemoWriter::default();
    demo.header(34).frame(5, WHOLE, &at(1.0), &[]).header(34).frame(2, WHOLE, &at(2.0), &[]);
    let trace = read(demo.finish());
    assert_eq!(trace.rows().iter().map(|row| trace.record(row).match_name).collect::<Vec<_>>(), ["1", "2"]);
}

#[test]
fn corpses_and_items_that_leave_the_view_make_no_rows_or_pickups() {
    let present = [Change::player(RIVAL, [190.0, 0.0, 0.0]), Change::player(5, [0.0; 3]), Change::of(RAILGUN)];
    let gone = [Change { remove: true, ..Change::of(RAILGUN) }];
    let trace = read(DemoWriter::default().header(34).frame(1, WHOLE, &present, &[]).frame(2, 1, &gone, &[]).finish());
    assert_eq!(trace.rows().iter().map(|row| row.events.is_empty()).collect::<Vec<_>>(), [true, true]);
}

#[test]
fn a_spectators_demo_keeps_the_player_who_is_followed() {
    let followed = Change { model: Some(0), ..Change::player(RIVAL, [5.0, 0.0, 0.0]) };
    let dying = Change { pose: Some(178), ..Change::of(RIVAL) };
    let mut demo = DemoWriter::default();
    demo.header(34).frame(1, WHOLE, &[followed], &[]).frame(2, 1, &[], &[]).frame(3, 2, &[dying], &[]);
    let rows = ["0,bob,,5,0,0,90,45,100,25,blaster,0,", "0.1,bob,,5,0,0,90,45,100,25,blaster,0,death"];
    assert_eq!(csv(&read(demo.finish())).lines().skip(1).collect::<Vec<_>>(), rows);

    let playing = read(DemoWriter::default().header(34).frame(1, WHOLE, &[at(1.0)[0], followed], &[]).finish());
    assert_eq!(playing.entity("bob"), None, "a recorder who plays follows nobody");
}

#[test]
fn a_thrown_grenade_is_a_shot() {
    let throw = [9, 8, 2, (RECORDER as u8) << 3 | 1, 0];
    let trace = read(DemoWriter::default().header(34).frame(1, WHOLE, &at(1.0), &[]).frame(2, 1, &[], &throw).finish());
    assert_eq!(trace.rows().iter().map(|row| row.fire).collect::<Vec<_>>(), [Some(false), Some(true)]);
}

#[test]
fn other_protocols_are_refused_by_name() {
    for (protocol, name) in [
        (25, "protocol 25 (an early Quake 2)"),
        (35, "protocol 35 (R1Q2)"),
        (56, "protocol 56;"),
        (2023, "remaster"),
        (3434, "Q2PRO with extended"),
        (3436, "Q2PRO with extended"),
    ] {
        assert!(refusal(DemoWriter::default().header(protocol).finish()).contains(name));
    }
}

#[test]
fn a_damaged_demo_is_refused_with_the_place() {
    let demo = skirmish();
    assert!(refusal(&demo[..demo.len() - 9]).contains("truncated"));
    assert_eq!(read(&demo[..demo.len() - 4]), read(&demo), "only the end marker is missing");
    let mut damaged = DemoWriter::default();
    let place = damaged.header(34).finish().len() - 4;
    let message = refusal(damaged.block(&[&[99]]).finish());
    assert!(message.contains(&format!("byte {place}: the file is damaged: 99")), "{message}");
}

#[test]
#[ignore = "needs recorded matches"]
fn a_real_demo_agrees_with_its_csv_twin() {
    const WARM_UP: f64 = 14.9;
    let folder = PathBuf::from(std::env::var_os("FORECASE_MATCHES").expect("FORECASE_MATCHES names the folder"));
    let demo = Trace::open(folder.join("demos/q2_q2rdm2_duel_1.dm2")).unwrap();
    let twin = Trace::open(folder.join("traces/shooter/q2_q2rdm2_duel_1.csv")).unwrap();
    let end = twin.rows().last().unwrap().time;
    let live: Vec<&Row> =
        demo.rows().iter().filter(|row| (-0.01..end + 0.01).contains(&(row.time - WARM_UP))).collect();
    assert_eq!(live.len(), twin.rows().len());

    let (mut tagged, mut tags_differ, mut throws) = (0, 0, 0);
    for (ours, theirs) in live.into_iter().zip(twin.rows()) {
        let numbers = |row: &Row| row.position.unwrap().to_array().into_iter().chain(row.yaw).chain(row.pitch);
        assert!(numbers(ours).zip(numbers(theirs)).all(|(a, b)| (a - b).abs() < 0.011), "{ours:?}");
        let rest = |row: &Row| (row.health, row.armor, row.events.spawn, row.events.death);
        assert_eq!((rest(ours), demo.record(ours).weapon), (rest(theirs), twin.record(theirs).weapon));
        // The twin counts only muzzle flashes, which a hand grenade lacks.
        let is_throw = demo.record(ours).weapon == "grenades" && ours.fire > theirs.fire;
        assert!(ours.fire == theirs.fire || is_throw, "{ours:?}");
        throws += usize::from(is_throw);
        tagged += usize::from(!theirs.events.is_empty());
        tags_differ += usize::from(demo.tags(ours).collect::<BTreeSet<_>>() != twin.tags(theirs).collect());
    }
    println!("tags differ on {tags_differ} of {tagged} tagged rows; {throws} hand grenades");
    assert!(tags_differ * 50 < tagged && throws > 0);
    assert_eq!(Trace::open(folder.join("demos/q2_q2dm1_idle.dm2")).unwrap().rows().len(), 23);
}
