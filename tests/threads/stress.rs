use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::channel;
use std::thread;
use std::time::Duration;

use forecase::background::{BackgroundConfig, BackgroundTracker, Counts, TrackerReader};
use forecase::{Sighting, Tracker, TrackerConfig};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const PLAYERS: u64 = 6;
const READERS: usize = 8;

/// Each position follows from its time and player, so a torn or misplaced forecast shows.
fn position(time: f64, player: u64) -> [f64; 3] {
    [time * 100.0, player as f64 * 1000.0, 0.0]
}

fn read_until(is_over: &AtomicBool, reader: &TrackerReader) {
    let mut newest = [f64::MIN; PLAYERS as usize];
    while !is_over.load(Ordering::Relaxed) {
        for (player, newest) in (0..).zip(&mut newest) {
            let Some(forecast) = reader.forecast(player) else { continue };
            assert!(forecast.time() >= *newest);
            assert!(forecast.position_in(0.0).distance(position(forecast.time(), player).into()) < 1e-6);
            *newest = forecast.time();
        }
        assert!(reader.counts().waiting() <= reader.counts().handed);
        thread::sleep(Duration::from_micros(20));
    }
}

/// Writes at random against many readers, and shuts down with work still queued.
fn round(seed: u64) -> Counts {
    let mut random = Pcg32::seed_from_u64(seed);
    let tracker = Tracker::new(TrackerConfig { capacity: 256, ..Default::default() }).unwrap();
    let (queue, poll) = (1 << random.random_range(0..12), Duration::from_micros(50));
    let config = BackgroundConfig { queue, poll, ..Default::default() };
    let mut background = BackgroundTracker::start(tracker, config).unwrap();
    let (reader, is_over) = (background.reader(), AtomicBool::new(false));
    thread::scope(|scope| {
        for _ in 0..READERS {
            scope.spawn(|| read_until(&is_over, &reader));
        }
        let (mut handed, mut reported, mut receipts) = (0, 0, Vec::new());
        for tick in 0..random.random_range(1..400) {
            let time = f64::from(tick) / 20.0;
            let players = 0..random.random_range(0..=PLAYERS);
            let frame: Vec<_> = players.map(|player| Sighting::new(time, player, position(time, player))).collect();
            reported += background.observe_all(&frame).unwrap() as u64;
            handed += frame.len() as u64;
            match random.random_range(0..100) {
                0 => background.flush().unwrap(),
                1..5 => {
                    let newest = |tracker: &mut Tracker| tracker.forecast(0).map(|forecast| forecast.time());
                    receipts.push((time, background.run(newest)));
                }
                _ => {}
            }
        }
        let is_finished = random.random_bool(0.5);
        if is_finished {
            background.finish().unwrap();
        } else {
            drop(background);
        }
        is_over.store(true, Ordering::Relaxed);

        for (time, receipt) in receipts {
            match receipt.wait() {
                Ok(newest) => assert!(newest.is_none_or(|newest| newest <= time), "work ran out of turn"),
                Err(_) => assert!(!is_finished, "work was lost"),
            }
        }
        let counts = reader.counts();
        assert_eq!((counts.handed, counts.observed + counts.dropped), (handed, handed));
        assert!(if is_finished { counts.dropped == reported } else { counts.dropped >= reported });
        counts
    })
}

#[test]
fn many_readers_a_writer_and_shutdown_lose_nothing_unreported_and_never_hang() {
    let (done, outcome) = channel();
    thread::spawn(move || done.send((0..100).map(round).collect::<Vec<_>>()));
    let rounds = outcome.recv_timeout(Duration::from_secs(300)).expect("a round failed or hung");
    assert!(rounds.iter().any(|counts| counts.dropped > 0) && rounds.iter().any(|counts| counts.observed > 100));
}
