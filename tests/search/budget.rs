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
