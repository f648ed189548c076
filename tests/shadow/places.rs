//! New places, navmeshes, the ball, and orders.

use forecase::navmesh::{Navmesh, NavmeshData};
use forecase::shadow::{Order, ShadowConfig, Source};
use forecase::{DVec3, Sighting};

use crate::scenes::*;

#[test]
fn it_plays_by_place_where_the_player_was_and_by_situation_elsewhere() {
    let by_place = |start, level: Option<&str>| {
        let (mut shadow, mut body) = (taught(120.0), Puppet::at(start));
        level.into_iter().for_each(|level| shadow.change_level(level).unwrap());
        mean((0..200).map(|_| f64::from(body.step(&mut shadow).source == Source::Place)))
    };
    assert!(by_place(DVec3::ZERO, None) > 0.1);
    assert_eq!([by_place(DVec3::X * 1000.0, None), by_place(DVec3::ZERO, Some("cellar"))], [0.0; 2]);
}

/// Three squares 8 m wide that make an L, 100 m from where the player was. The last is a ramp.
fn corner() -> Navmesh {
    let square =
        |x: f64, y: f64, rise: f64| [[x, y, 0.0], [x + 8.0, y, 0.0], [x + 8.0, y + 8.0, rise], [x, y + 8.0, rise]];
    let vertices = [square(100.0, 0.0, 0.0), square(108.0, 0.0, 0.0), square(108.0, 8.0, 2.0)].concat();
    Navmesh::new(NavmeshData { vertices, indices: (0..12).collect(), sizes: vec![4; 3], ..Default::default() }).unwrap()
}

#[test]
fn it_keeps_to_a_navmesh_and_to_its_slope() {
    let (mut shadow, mut body) = (taught(120.0), Puppet::at(DVec3::new(112.0, 4.0, 0.0)));
    shadow.set_navmesh(Some(corner())).unwrap();
    let (path, navmesh) = (body.path(&mut shadow, 120.0), corner());
    let furthest = path.iter().map(|&point| navmesh.nearest_point(point).unwrap().distance(point)).fold(0.0, f64::max);
    let speed = mean(path.windows(2).map(|pair| pair[0].distance(pair[1]))) / TICK;
    assert!(furthest < 0.1 && speed > 4.0 && path.iter().any(|point| point.z > 1.0), "{furthest} off, at {speed}");
}

#[test]
fn an_order_takes_it_to_a_place_and_keeps_it_near() {
    let open = (DVec3::new(-8.0, -8.0, 0.0), DVec3::new(7.0, 6.0, 0.0), None);
    let round_a_corner = (DVec3::new(101.0, 7.0, 0.0), DVec3::new(111.0, 13.0, 1.25), Some(corner()));
    for (start, place, navmesh) in [open, round_a_corner] {
        let mut shadow = taught(120.0);
        shadow.set_navmesh(navmesh).unwrap();
        shadow.steer(BODY, Order { place: Some(place), target: None }).unwrap();
        let path = Puppet::at(start).path(&mut shadow, 30.0);
        let distance = mean(path[200..].iter().map(|point| point.distance(place)));
        assert!(distance < 3.0, "{distance} from {place}");
    }
}

#[test]
fn it_goes_for_the_ball_or_for_the_target_that_it_is_given() {
    let (mut shadow, mut player, mut ball) =
        (watching(ShadowConfig::default()), Roamer::new(5.0, 1), Roamer::new(3.0, 2));
    for _ in 0..2400 {
        shadow.observe(ball.step(OTHER)).unwrap();
        shadow.observe(player.chase(PLAYER, ball.position).team(1)).unwrap();
    }
    shadow.end_match();
    let (mut ball, mut body, rival) = (Roamer::new(3.0, 3), Puppet::at(DVec3::X * 205.0), DVec3::new(200.0, 25.0, 0.0));
    ball.time = -TICK;
    for target in [None, Some(9)] {
        shadow.steer(BODY, Order { place: None, target }).unwrap();
        let range = |_| {
            let position = ball.step(OTHER).position.unwrap() + DVec3::X * 200.0;
            shadow.observe(Sighting::new(body.time, OTHER, position)).unwrap();
            shadow.observe(Sighting::new(body.time, 9, rival).team(2)).unwrap();
            body.obey(&mut shadow, body.sighting().team(1));
            body.position.distance(if target.is_some() { rival } else { position })
        };
        let range = mean((0..1500).map(range).collect::<Vec<_>>().into_iter().skip(300));
        assert!(range < 3.5, "{range} from {target:?}");
    }
}
