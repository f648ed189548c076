//! A small model with a valid checksum cannot make loading reserve gigabytes.

use forecase::cases::{Library, LibraryConfig, Maintenance};
use forecase::index::Index;
use forecase::model::{Envelope, Model, ModelError};
use serde::{Deserialize, Serialize};

use crate::bytes;

const MIB: u64 = 1 << 20;

type Level = Library<16, u8, [f32; 32]>;

#[derive(Debug, Serialize, Deserialize)]
struct Levels(Vec<Level>);

impl Model for Levels {
    const KIND: &'static str = "levels";
}

#[derive(Debug, Serialize, Deserialize)]
struct Keys(Index<16>);

impl Model for Keys {
    const KIND: &'static str = "keys";
}

fn envelope<M: Model>(payload: Vec<u8>) -> Envelope {
    Envelope::read(&Envelope::seal(M::KIND, payload).unwrap()[..]).unwrap()
}

fn level(capacity: usize) -> Level {
    Level::new(LibraryConfig { capacity, views_per_case: 2, ..Default::default() }, Maintenance::default()).unwrap()
}

/// Checks that `open` is refused, and gives the most memory that it held.
fn peak_when_refused<M: Model>(open: impl FnOnce() -> Result<M, ModelError>) -> u64 {
    allocation_counter::measure(|| {
        let error = open().err().expect("the model is refused");
        assert!(matches!(error, ModelError::TooRoomy(_)) && error.to_string().contains("`capacity`"), "{error}");
    })
    .bytes_max
}

#[test]
fn many_huge_empty_libraries_are_refused() {
    // A hundred of these would reserve 50 GB.
    let envelope = envelope::<Levels>([bytes(&100_usize), bytes(&level(1 << 20)).repeat(100)].concat());
    assert!(envelope.payload().len() < 20_000);
    assert!(peak_when_refused(|| envelope.open::<Levels>()) < 1100 * MIB);
}

#[test]
fn an_index_of_empty_ids_is_refused() {
    let ids = 1 << 20;
    let envelope = envelope::<Keys>([bytes(&[1.0_f32; 16]), bytes(&vec![0_u8; ids])].concat());
    assert!(peak_when_refused(|| envelope.open_reserving::<Keys>(16 * MIB)) < 16 * MIB);
    assert_eq!(envelope.open::<Keys>().unwrap().0.capacity(), ids);
}

#[test]
fn the_limit_follows_the_real_reserve_and_spares_what_the_file_holds() {
    let mut library = level(2000);
    let reserved = allocation_counter::measure(|| drop(level(2000))).bytes_max;
    let empty = envelope::<Levels>(bytes(&vec![&library]));
    peak_when_refused(|| empty.open_reserving::<Levels>(reserved * 9 / 10));
    assert!(empty.open_reserving::<Levels>(reserved).is_ok());

    for (case, view) in (0..2000_u16).flat_map(|case| [(case, 0), (case, 1)]) {
        library.learn(0.0, &[case.into(); 16], &[1.0; 16], view, [0.0; 32]).unwrap();
    }
    assert_eq!(envelope::<Levels>(bytes(&vec![&library])).open_reserving::<Levels>(0).unwrap().0[0].len(), 2000);
}
