use forecase::Sight;

use crate::{NORTH_DOOR, PLAYER, fork, lost_on};

#[test]
fn a_search_that_has_grown_allocates_nothing() {
    for data in [None, Some(fork())] {
        let (mut tracker, mut search) = lost_on(data);
        let allocations = allocation_counter::measure(|| {
            for frame in 0..100 {
                tracker.navmesh_mut().map(|navmesh| navmesh.set_closed(NORTH_DOOR, frame % 2 == 0));
                tracker.step_search(&mut search, f64::from(frame) / 5.0, &[Sight::new([20.0, 0.0], 9.0)]).unwrap();
                std::hint::black_box(search.places(16, 1.0).unwrap());
            }
            tracker.start_search(&mut search, PLAYER).unwrap();
        });
        assert_eq!(allocations.count_total, 0);
    }
}

#[cfg(feature = "trace")]
#[test]
#[ignore = "times real matches, from the folder that FORECASE_MATCHES names"]
fn a_step_on_three_thousand_polygons_costs_at_most_five_ticks() {
    use std::time::Instant;

    use forecase::navmesh::Navmesh;
    use forecase::trace::Trace;
    use forecase::{Search, Tracker, Up};

    let folder = std::path::PathBuf::from(std::env::var("FORECASE_MATCHES").unwrap());
    let obj = std::fs::read_to_string(folder.join("navmeshes/inferno.obj")).unwrap();
    let (trace, mut tracker) = (Trace::open(folder.join("traces/tactical/inferno_1.csv")).unwrap(), Tracker::default());
    tracker.set_navmesh(Some(Navmesh::from_obj(&obj, Up::Z).unwrap())).unwrap();
    let (mut times, mut search) = ([const { Vec::new() }; 5], Search::default());
    let mut time = |what: usize, share: usize, work: &mut dyn FnMut()| {
        let start = Instant::now();
        work();
        times[what].push(start.elapsed().as_secs_f64() * 1e6 / share as f64);
    };
    for (number, frame) in trace.frames().enumerate() {
        let seen: Vec<_> = frame.iter().map(|row| trace.sighting(row)).collect();
        time(0, seen.len(), &mut || _ = tracker.observe_all(&seen).unwrap());
        if number % 500 == 499 && seen.len() > 3 {
            let guards =
                seen[1..4].iter().map(|it| Sight::new(it.position.unwrap(), 1500.0).cone(it.facing.unwrap(), 1.6));
            let guards: Vec<_> = guards.collect();
            time(1, 1, &mut || tracker.start_search(&mut search, seen[0].player).unwrap());
            for step in 0..600 {
                let (now, sights) = (seen[0].time + f64::from(step) / 60.0, &guards[..step as usize % 2 * 3]);
                time(2 + step as usize % 2, 1, &mut || tracker.step_search(&mut search, now, sights).unwrap());
            }
            time(4, 1, &mut || _ = search.places(3, 200.0).unwrap());
        }
    }
    let [tick, start, step, guarded, places] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    });
    println!(
        "median µs: tick {tick:.1}, start {start:.0}, step {step:.1}, with 3 guards {guarded:.1}, places {places:.0}"
    );
    assert!(guarded <= 5.0 * tick);
}
