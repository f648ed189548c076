use forecase::{Search, Sight, Sighting};

use crate::{PLAYER, chance, fork, lost_on, tracker_on};

#[test]
fn a_bad_argument_is_named_and_changes_nothing() {
    let (tracker, mut search) = lost_on(Some(fork()));
    tracker.step_search(&mut search, 5.0, &[]).unwrap();
    let (before, good): (Vec<_>, _) = (search.cells().collect(), Sight::new([20.0, 0.0], 9.0));
    let mut look = |sight: Sight| tracker.step_search(&mut search, 6.0, &[good, sight]).unwrap_err().name;
    assert_eq!(look(Sight::new([f64::NAN, 0.0], 1.0)), "position");
    assert_eq!(look(Sight::new([0.0, 0.0], -1.0)), "range");
    assert_eq!(look(good.cone([f64::NAN, 0.0], 1.0)), "facing");
    assert_eq!(look(good.cone([1.0, 0.0], 90.0)), "angle");
    assert_eq!(tracker.step_search(&mut search, f64::NAN, &[]).unwrap_err().name, "now");
    assert_eq!(tracker.start_search(&mut search, 99).unwrap_err().name, "player");
    assert_eq!(search.places(17, 1.0).unwrap_err().name, "count");
    assert_eq!(search.places(1, 0.0).unwrap_err().name, "radius");
    assert_eq!(search.mark_empty(before.len()).unwrap_err().name, "cell");
    assert_eq!(search.cells().collect::<Vec<_>>(), before);
}

#[test]
fn a_search_that_has_not_started_is_empty() {
    let mut search = Search::default();
    assert!(search.places(3, 1.0).unwrap().is_empty() && search.cells().len() == 0);
    assert_eq!(tracker_on(None).step_search(&mut search, 1.0, &[]).unwrap_err().name, "search");
}

#[test]
fn one_sighting_anywhere_is_enough() {
    for position in [[0.0, 0.0, 0.0], [0.0, 0.0, 500.0], [1e9, -1e9, 0.0]] {
        for data in [None, Some(fork())] {
            let (mut tracker, mut search) = (tracker_on(data), Search::default());
            tracker.observe(Sighting::new(0.0, PLAYER, position)).unwrap();
            tracker.start_search(&mut search, PLAYER).unwrap();
            tracker.step_search(&mut search, 4.0, &[Sight::new([5.0, 0.0], 1.0)]).unwrap();
            assert!((chance(&search, |at| at.is_finite()) - 1.0).abs() < 1e-3);
            assert_eq!(search.places(1, 2.0).unwrap().len(), 1);
        }
    }
}
