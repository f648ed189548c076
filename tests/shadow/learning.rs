//! Learning during play.

use forecase::shadow::ShadowConfig;
use forecase::{DVec3, Sighting};

use crate::scenes::*;

#[test]
fn it_plays_after_ten_seconds_and_not_at_once() {
    let mut shadow = taught(1.0);
    shadow.observe(Sighting::new(0.0, BODY, DVec3::ZERO)).unwrap();
    assert!(!shadow.is_ready() && shadow.play(BODY).unwrap().is_none());
    let speed = Puppet::at(DVec3::ZERO).mean_speed(&mut taught(10.0), 30.0);
    assert!((4.5..5.5).contains(&speed), "{speed}");
}

#[test]
fn it_keeps_the_players_pace_at_any_frame_rate() {
    for rate in [10.0, 60.0, 144.0] {
        let speed = Puppet { tick: 1.0 / rate, ..Puppet::at(DVec3::ZERO) }.mean_speed(&mut taught(60.0), 20.0);
        assert!((4.5..5.5).contains(&speed), "{speed} at {rate} Hz");
    }
}

#[test]
fn it_follows_a_player_who_changes_style() {
    let (mut shadow, mut player) = (watching(ShadowConfig::default()), Roamer::new(5.0, 1));
    player.show(&mut shadow, 300.0);
    player.speed = 2.0;
    player.show(&mut shadow, 45.0);
    let speed = Puppet::at(DVec3::ZERO).mean_speed(&mut shadow, 60.0);
    assert!(speed < 2.7, "{speed}");
}

#[test]
fn it_pools_several_people() {
    let (mut shadow, mut players) = (watching(ShadowConfig::default()), [Roamer::new(5.0, 1), Roamer::new(5.0, 2)]);
    shadow.watch(OTHER).unwrap();
    for _ in 0..1200 {
        shadow.observe(players[0].step(PLAYER).team(1).action("run")).unwrap();
        shadow.observe(players[1].step(OTHER).team(1).action("skip")).unwrap();
    }
    assert!((119.0..121.0).contains(&shadow.seconds_watched()));
    let mut body = Puppet::at(DVec3::ZERO);
    let skipping = mean((0..4000).map(|_| f64::from(body.step(&mut shadow).action == Some("skip"))));
    assert!((0.15..0.85).contains(&skipping), "{skipping}");
}

#[test]
fn a_full_memory_gives_up_old_play_and_nothing_allocates() {
    let (mut shadow, mut player) =
        (watching(ShadowConfig { capacity: 512, ..Default::default() }), Roamer::new(5.0, 1));
    let (mut rival, mut body) = (Roamer::new(5.0, 2), Puppet::at(DVec3::ZERO));
    for action in ["run", "skip"] {
        shadow.observe_with(player.step(PLAYER).action(action).context("calm"), &[("dash", 0.0)]).unwrap();
    }
    for _ in 0..200 {
        shadow.observe(player.step(PLAYER).action("run")).unwrap();
    }
    (rival.time, body.time) = (player.time, player.time + TICK);
    shadow.steer(BODY, forecase::shadow::Order { place: Some(DVec3::X), target: None }).unwrap();
    // The body's first cue is a new name.
    shadow.observe(player.step(PLAYER).action("skip")).unwrap();
    body.step(&mut shadow);
    rival.time = player.time;
    let mut running = 0;
    let count = allocation_counter::measure(|| {
        for frame in 0..6000 {
            shadow.observe_with(player.step(PLAYER).action("skip"), &[("dash", f32::from(frame % 40 == 0))]).unwrap();
            shadow.observe(rival.step(OTHER)).unwrap();
            running += usize::from(body.step(&mut shadow).action == Some("run") && frame > 5000);
        }
    });
    assert_eq!((count.count_total, running), (0, 0));
}

#[test]
fn a_seed_repeats_a_clone_continues_and_seeds_differ() {
    let path = |seed| {
        let mut shadow = watching(ShadowConfig { seed, ..Default::default() });
        Roamer::new(5.0, 1).show(&mut shadow, 60.0);
        let mut body = Puppet::at(DVec3::ZERO);
        body.path(&mut shadow, 5.0);
        let copy = Puppet { ..body }.path(&mut shadow.clone(), 30.0);
        assert_eq!(body.path(&mut shadow, 30.0), copy);
        copy
    };
    assert!(path(1) == path(1) && path(1) != path(2));
}
