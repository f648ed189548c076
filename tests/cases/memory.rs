use forecase::cases::Maintenance;

use crate::{Cases, WEIGHTS, bytes, contents, library};

fn churn(library: &mut Cases, ticks: std::ops::Range<u32>) {
    for tick in ticks {
        let state = [(tick * 7 % 23) as f32, (tick * 5 % 17) as f32];
        library.learn(tick.into(), &state, &WEIGHTS, (tick % 5) as u8, tick).unwrap();
        library.mark_used(tick % 11, tick.into());
        if tick % 13 == 0 {
            library.remove(tick % 7);
        }
    }
}

#[test]
fn new_cloned_and_loaded_libraries_do_not_allocate() {
    let mut original = library(300, Maintenance::default());
    churn(&mut original, 0..20);
    let loaded = postcard::from_bytes(&bytes(&original)).unwrap();
    for mut library in [original.clone(), loaded, original] {
        assert_eq!(allocation_counter::measure(|| churn(&mut library, 20..2000)).count_total, 0);
        assert!(library.counts().evicted > 0);
    }
}

#[test]
fn altered_bytes_are_refused_or_harmless() {
    let mut original = library(6, Maintenance::default());
    churn(&mut original, 0..40);
    let (saved, mut refused) = (bytes(&original), 0);
    for (at, flip) in (0..saved.len()).flat_map(|at| [1, 4, 0x80, 0xff].map(|flip| (at, flip))) {
        let mut altered = saved.clone();
        altered[at] ^= flip;
        match postcard::from_bytes::<Cases>(&altered) {
            Ok(mut library) => churn(&mut library, 40..80),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 0);
}

#[test]
fn merging_keeps_the_best_of_both_whatever_their_clocks() {
    let [mut ours, mut theirs] = [4, 4].map(|capacity| library(capacity, Maintenance::default()));
    for at in 0..4_u8 {
        ours.learn(f64::from(at), &[at.into(), 0.0], &WEIGHTS, 0, 0).unwrap();
        theirs.learn(1e6 + f64::from(at), &[at.into(), 0.0], &WEIGHTS, 0, 1).unwrap();
    }
    ours.merge(&theirs, &WEIGHTS, |[x, _], &view, &action| Some(([x, 9.0], view, action + 1))).unwrap();
    let expected = [([2.0, 0.0], 0), ([2.0, 9.0], 2), ([3.0, 0.0], 0), ([3.0, 9.0], 2)];
    assert_eq!(contents(&ours), expected.map(|(state, action)| (state, vec![(0, action)])));
}

#[test]
fn merging_a_twin_adds_only_its_new_views() {
    let mut ours = library(4, Maintenance::default());
    ours.learn(0.0, &[0.0; 2], &WEIGHTS, 0, 0).unwrap();
    let twin = ours.clone();
    ours.merge(&twin, &WEIGHTS, |state, &view, &action| Some((state, view, action))).unwrap();
    ours.merge(&twin, &WEIGHTS, |state, _, _| Some((state, 1, 1))).unwrap();
    assert!(ours.merge(&twin, &WEIGHTS, |_, _, _| Some(([f32::NAN; 2], 2, 2))).is_err());
    assert_eq!(contents(&ours), [([0.0; 2], vec![(0, 0), (1, 1)])]);
}
