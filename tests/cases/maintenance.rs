use forecase::cases::{Admission, Candidate, Eviction, Library, LibraryConfig, Maintenance, Policy, Usefulness};

use crate::{Cases, WEIGHTS, bytes, contents, library};

fn learn(library: &mut Cases, now: f64, x: f32, view: u8) -> Admission {
    library.learn(now, &[x, 0.0], &WEIGHTS, view, u32::from(view) * 10).unwrap()
}

#[test]
fn a_case_is_added_then_gains_views_then_gives_way() {
    let mut library = library(8, Maintenance::default());
    let first = learn(&mut library, 0.0, 0.0, 1).case().unwrap();
    assert!(matches!(learn(&mut library, 1.0, 0.25, 1), Admission::Discarded { kept } if kept.case == first));
    assert!(matches!(learn(&mut library, 2.0, 0.25, 2), Admission::Attached { displaced: false, .. }));
    assert!(matches!(learn(&mut library, 3.0, 0.25, 3), Admission::Attached { displaced: false, .. }));
    assert!(matches!(learn(&mut library, 4.0, 0.25, 4), Admission::Attached { displaced: true, .. }));
    assert_eq!(contents(&library), [([0.0, 0.0], vec![(1, 10), (3, 30), (4, 40)])]);

    let Admission::Replaced { evicted, .. } = learn(&mut library, 100.0, 0.25, 5) else { panic!("not replaced") };
    assert_eq!((evicted.case, evicted.metric), (first, -0.01 * 100.0 + 0.25));
    assert_eq!(contents(&library), [([0.25, 0.0], vec![(5, 50)])]);
    assert_eq!(library.resolve(first), None);
    let counts = library.counts();
    assert_eq!([counts.added, counts.discarded, counts.attached, counts.replaced], [1, 1, 3, 1]);
}

#[test]
fn the_two_usefulness_formulas_protect_opposite_cases() {
    for (usefulness, survivor) in [(Usefulness::UsesPerAge, 0.0), (Usefulness::AgePerUse, 10.0)] {
        let mut library = library(2, Maintenance { usefulness, beta: 0.0, ..Default::default() });
        let used = learn(&mut library, 0.0, 0.0, 0).case().unwrap();
        learn(&mut library, 0.0, 10.0, 0);
        (0..5).for_each(|_| library.mark_used(library.resolve(used).unwrap(), 1.0));
        learn(&mut library, 2.0, 5.0, 0);
        assert_eq!(contents(&library)[0].0[0], survivor);
    }
}

#[test]
fn by_default_the_case_that_misled_goes_first_and_the_one_that_helped_last() {
    let mut library = library(3, Maintenance { beta: 0.0, ..Default::default() });
    let [helped, unused, misled] = [0.0, 10.0, 20.0].map(|x| learn(&mut library, x.into(), x, 0).case().unwrap());
    for (case, credit) in [(helped, 1.0), (misled, -1.0), (unused, f32::NAN), (unused, f32::MAX)] {
        library.add_credit(case, credit);
    }
    assert_eq!([30.0, 40.0].map(|x| learn(&mut library, x.into(), x, 0).evicted().unwrap().case), [misled, unused]);
    library.add_credit(misled, 5.0);
    assert_eq!(Vec::from_iter(library.ids().map(|id| library.credit(id))), [1.0, 0.0, 0.0]);
}

#[test]
fn a_different_action_counts_towards_the_distance() {
    let mut library = library(2, Maintenance::default());
    let case = learn(&mut library, 0.0, 0.0, 0).case().unwrap();
    let apart = |a: &u32, b: &u32| a.abs_diff(*b) as f32;
    let admission = library.offer_comparing(100.0, &[0.0; 2], 0, 4, &[(case, 0.0)], apart).unwrap();
    assert!(matches!(admission, Admission::Discarded { kept } if kept.candidate.distance == 4.0));
}

#[test]
fn oldest_first_eviction_is_exact_and_random_eviction_follows_its_seed() {
    let survivors = |eviction, seed| {
        let config = LibraryConfig { capacity: 20, seed, ..Default::default() };
        let mut library = Library::new(config, Maintenance { eviction, ..Default::default() }).unwrap();
        (0..60_u8).for_each(|at| _ = learn(&mut library, at.into(), at.into(), 0));
        contents(&library).iter().map(|case| case.0[0] as u8).collect::<Vec<_>>()
    };
    assert_eq!(survivors(Eviction::Oldest, 0), (40..60).collect::<Vec<_>>());
    assert_eq!(survivors(Eviction::Random, 1), survivors(Eviction::Random, 1));
    assert_ne!(survivors(Eviction::Random, 1), survivors(Eviction::Random, 2));
}

#[test]
fn a_policy_of_ones_own_sees_how_long_a_case_has_been_idle() {
    struct LeastRecentlyUsed;
    impl Policy for LeastRecentlyUsed {
        fn metric(&self, case: &Candidate) -> f32 {
            -case.idle
        }
        fn threshold(&self) -> f32 {
            f32::NEG_INFINITY
        }
    }
    let mut library = Library::new(LibraryConfig { capacity: 2, ..Default::default() }, LeastRecentlyUsed).unwrap();
    let [old, young] = [0.0, 1.0].map(|at| library.offer(at.into(), &[at], (), (), &[]).unwrap().case().unwrap());
    library.mark_used(library.resolve(old).unwrap(), 5.0);
    let evicted = library.offer(6.0, &[9.0], (), (), &[]).unwrap().evicted().unwrap();
    assert_eq!((evicted.case, evicted.metric), (young, -5.0));
}

#[test]
fn a_frozen_library_stays_as_it_is() {
    let mut library = library(8, Maintenance::default());
    learn(&mut library, 0.0, 0.0, 0);
    library.set_frozen(true);
    let before = bytes(&library);
    assert_eq!(learn(&mut library, 1.0, 5.0, 0), Admission::Frozen);
    library.mark_used(0, 1.0);
    library.add_credit(library.handle(0), 1.0);
    assert_eq!(bytes(&library), before);
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let mut library = library(1, Maintenance::default());
    let case = learn(&mut library, 0.0, 0.0, 0).case().unwrap();
    let before = bytes(&library);
    for bad in [f32::NAN, f32::INFINITY] {
        assert_eq!(library.learn(1.0, &[bad, 0.0], &WEIGHTS, 0, 0).unwrap_err().name, "state");
        assert_eq!(library.learn(1.0, &[9.0, 0.0], &[1.0, bad], 0, 0).unwrap_err().name, "weights");
        assert_eq!(library.learn(bad.into(), &[9.0, 0.0], &WEIGHTS, 0, 0).unwrap_err().name, "now");
        assert_eq!(library.offer(1.0, &[9.0, 0.0], 0, 0, &[(case, -bad)]).unwrap_err().name, "neighbours");
        assert_eq!(library.set_policy(Maintenance { alpha: bad, ..Default::default() }).unwrap_err().name, "alpha");
        assert_eq!(LibraryConfig { novelty: bad, ..Default::default() }.check().unwrap_err().name, "novelty");
    }
    assert_eq!(bytes(&library), before);

    let refused = |config| Cases::new(config, Maintenance::default()).unwrap_err().name;
    assert_eq!(refused(LibraryConfig { capacity: 0, ..Default::default() }), "capacity");
    assert_eq!(
        refused(LibraryConfig { capacity: 1 << 20, views_per_case: 64, ..Default::default() }),
        "views_per_case"
    );
    assert_eq!(refused(LibraryConfig { sweep: 0, ..Default::default() }), "sweep");
}
