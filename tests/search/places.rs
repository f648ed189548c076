use forecase::navmesh::NavmeshData;
use forecase::{DVec3, Search, Sighting, Up};

use crate::{PLAYER, chance, fork, lost_on, rectangles, run, tracker_on};

#[test]
fn places_are_apart_on_the_ground_and_likeliest_first() {
    let (mut tracker, mut search) = lost_on(Some(fork()));
    for now in [2.0, 3.0, 7.0, 12.0, 32.0, 1e300] {
        tracker.step_search(&mut search, now, &[]).unwrap();
        assert!((chance(&search, |_| true) - 1.0).abs() < 1e-3);
        let places = search.places(3, 4.0).unwrap();
        assert!(!places.is_empty() && places.is_sorted_by(|a, b| a.chance >= b.chance));
        assert!(places.iter().map(|place| place.chance).sum::<f64>() < 1.001);
        for (index, place) in places.iter().enumerate() {
            let ground = tracker.navmesh_mut().unwrap().nearest_point(place.position).unwrap();
            assert!(ground.distance(place.position) < 0.01, "{place:?}");
            assert!(now < 7.0 || places[..index].iter().all(|other| other.position.distance(place.position) > 4.0));
        }
    }
}

#[test]
fn it_follows_the_way_that_the_player_usually_takes() {
    for (data, side) in [(Some(fork()), 1.0), (Some(fork()), -1.0), (None, 1.0), (None, -1.0)] {
        let (mut tracker, mut search) = (tracker_on(data), Search::default());
        (0..6).for_each(|lap| run(&mut tracker, 20.0 * f64::from(lap), 12.0, side));
        run(&mut tracker, 120.0, 2.0, 0.0);
        tracker.start_search(&mut search, PLAYER).unwrap();
        tracker.step_search(&mut search, 127.0, &[]).unwrap();
        let [usual, other] = [side, -side].map(|side| chance(&search, |at| at.y * side > 4.0));
        assert!(usual > 0.5 && usual > 3.0 * other, "{usual} against {other}");
    }
}

#[test]
fn a_link_leads_one_way() {
    let islands = rectangles(&[[-5.0, -2.0, 15.0, 2.0], [17.0, -2.0, 60.0, 2.0]]);
    let across = |link: [[f64; 3]; 2]| {
        let (tracker, mut search) = lost_on(Some(NavmeshData { links: vec![link], ..islands.clone() }));
        tracker.step_search(&mut search, 7.0, &[]).unwrap();
        chance(&search, |at| at.x > 16.0)
    };
    assert!(across([[14.5, 0.0, 0.0], [17.5, 0.0, 0.0]]) > 0.2);
    assert_eq!(across([[17.5, 0.0, 0.0], [14.5, 0.0, 0.0]]), 0.0);
}

#[test]
fn later_sightings_and_earlier_searches_change_nothing() {
    let belief = |is_disturbed: bool| {
        let (mut tracker, mut search) = (tracker_on(Some(fork())), Search::default());
        run(&mut tracker, -20.0, 9.0, 1.0);
        if is_disturbed {
            tracker.start_search(&mut search, PLAYER).unwrap();
            search.mark_empty(3).unwrap();
        }
        run(&mut tracker, 0.0, 2.0, 0.0);
        tracker.start_search(&mut search, PLAYER).unwrap();
        if is_disturbed {
            run(&mut tracker, 2.5, 9.0, -1.0);
        }
        tracker.step_search(&mut search, 12.0, &[]).unwrap();
        search.cells().collect::<Vec<_>>()
    };
    assert_eq!(belief(true), belief(false));
}

#[test]
fn it_keeps_to_the_games_axes_and_origin() {
    let (tracker, mut search) = lost_on(Some(fork()));
    tracker.step_search(&mut search, 6.0, &[]).unwrap();
    let expected = search.places(1, 4.0).unwrap()[0];

    let turned = |[x, y, z]: [f64; 3]| [x, z, -y];
    let vertices = fork().vertices.into_iter().map(turned).collect();
    let mut tracker = tracker_on(Some(NavmeshData { up: Up::Y, vertices, ..fork() }));
    for time in (0..=40).map(|frame| f64::from(frame) / 20.0) {
        tracker.observe(Sighting::new(time, PLAYER, [5.0 * time, 0.0, 0.0])).unwrap();
    }
    tracker.start_search(&mut search, PLAYER).unwrap();
    tracker.shift_origin([100.0, 0.0, 0.0]).unwrap();
    tracker.step_search(&mut search, 6.0, &[]).unwrap();
    let place = search.places(1, 4.0).unwrap()[0];
    assert!(place.position.distance(DVec3::from(turned(expected.position.into())) + DVec3::X * 100.0) < 0.01);
}
