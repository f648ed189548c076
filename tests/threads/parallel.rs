use forecase::Tracker;

use crate::scenario::{crowd, duel};

#[test]
fn batch_on_all_cores_gives_the_same_bits_as_on_one() {
    let trace = duel();
    let frames = crowd(&trace, 24, 60.0, 400);
    let mut serial = Tracker::default();
    let checksums: Vec<_> = frames.iter().map(|frame| (serial.observe_all(frame), serial.checksum())).collect();
    assert!(serial.stats().place_cases > 1000);

    for threads in [1, 2, 5] {
        let mut parallel = Tracker::default();
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            for (frame, expected) in frames.iter().zip(&checksums) {
                assert_eq!(&(parallel.observe_all_parallel(frame), parallel.checksum()), expected);
            }
        });
        assert!(postcard::to_stdvec(&parallel).unwrap() == postcard::to_stdvec(&serial).unwrap());
    }
}
