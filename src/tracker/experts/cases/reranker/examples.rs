//! Writes the examples that `data/fit_appraisal.py` fits the reranker to. That script runs the test below.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use super::features::{CLUES, LEVERS, RerankFeatures};
use super::query::{CONTEXT, Query};
use crate::trace::Trace;
use crate::tracker::forecast::futures::{Future, MOST_NEIGHBOURS};
use crate::tracker::path::HORIZON;
use crate::{Tracker, TrackerConfig};

/// A case is a 1, its clues, its levers, and its future half way and at the horizon. Missing cases are zeros.
const CASE: usize = 1 + CLUES + 3 * LEVERS + 6;
const CASES: [usize; 2] = [MOST_NEIGHBOURS, MOST_NEIGHBOURS / 2];
/// Neighbouring searches are much alike, so only one in this many is written.
const STRIDE: u32 = 3;

#[derive(Default)]
struct Search {
    context: [f32; CONTEXT],
    /// Those of place, and those of motion.
    cases: [Vec<f32>; 2],
}

thread_local! {
    static SEARCHES: RefCell<Option<BTreeMap<u64, Search>>> = const { RefCell::new(None) };
}

pub(crate) fn note(present: &Query, is_place: bool, clues: &RerankFeatures, futures: &[Future]) {
    SEARCHES.with_borrow_mut(|searches| {
        let Some(searches) = searches else { return };
        let search = searches.entry(present.circumstances.player).or_default();
        search.context = present.context();
        for (lane, future) in futures.iter().enumerate() {
            let case = &mut search.cases[usize::from(!is_place)];
            let points = [HORIZON / 2, HORIZON].map(|knot| present.frame.own(future.path.at(knot)) / present.horizon);
            case.push(1.0);
            case.extend(clues.values.map(|clue| clue.0[lane]));
            case.extend(clues.levers.map(|lever| lever.at(lane)).iter().chain(&points).flat_map(|v| v.to_array()));
        }
    });
}

/// An example is where the player went, half way and at the horizon; the prior's guess; the context; then the cases.
fn write_examples(trace: &Trace, horizon: f64, out: &mut impl Write) -> usize {
    let config = TrackerConfig { horizon, neighbours: MOST_NEIGHBOURS, ..TrackerConfig::default() };
    let (mut waiting, mut written) = (BTreeMap::<u64, VecDeque<_>>::new(), 0);
    SEARCHES.set(Some(BTreeMap::new()));
    let visit = |_: &_, player, tracker: &Tracker| {
        let (track, waiting) = (&tracker.roster.tracks[&player], waiting.entry(player).or_default());
        let search = SEARCHES.with_borrow_mut(|searches| searches.as_mut()?.remove(&player));
        let lesson = track.lessons.back().filter(|lesson| lesson.time == track.seen);
        if let Some((search, lesson)) = search.zip(lesson).filter(|_| track.searches.is_multiple_of(STRIDE)) {
            waiting.push_back((search, lesson.clone()));
        }
        waiting.retain(|(_, lesson)| track.seen - lesson.time <= track.history.duration());
        let Some((mut search, lesson)) = waiting.pop_front_if(|(_, old)| old.time + horizon <= track.seen + 1e-4)
        else {
            return;
        };
        let moved = track.history.forwards_from(lesson.time).path_ahead(&tracker.knowledge.knots) * lesson.pace.recip();
        let points = [moved.at(HORIZON / 2), moved.at(HORIZON), lesson.prior.at(HORIZON)];
        let points = points.map(|point| (lesson.framed.frame.own(point) / horizon as f32).to_array());
        search.cases.iter_mut().zip(CASES).for_each(|(cases, most)| cases.resize(most * CASE, 0.0));
        for number in points.as_flattened().iter().chain(&search.context).chain(search.cases.iter().flatten()) {
            out.write_all(&number.to_le_bytes()).unwrap();
        }
        written += 1;
    };
    trace.replay(&mut Tracker::new(config).unwrap(), visit).unwrap();
    written
}

/// With `FORECASE_FIT` set, each `NAME@HORIZON.csv` in that folder also gets a file of its examples beside it.
#[test]
fn a_trace_yields_examples_of_one_size() {
    let (trace, mut bytes) = (Trace::open("data/synthetic_duel.csv").unwrap(), Vec::new());
    let written = write_examples(&trace, 0.5, &mut bytes);
    assert!(written > 1000);
    assert_eq!(bytes.len(), written * (9 + CONTEXT + (CASES[0] + CASES[1]) * CASE) * size_of::<f32>());
    std::env::var_os("FORECASE_FIT").iter().for_each(|folder| write_folder(Path::new(folder)));
}

fn write_folder(folder: &Path) {
    let paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "csv")) {
        let horizon = path.file_stem().and_then(|stem| stem.to_str()?.rsplit_once('@')?.1.parse().ok()).unwrap();
        let mut out = BufWriter::new(File::create(path.with_extension("f32")).unwrap());
        write_examples(&Trace::open(path).unwrap(), horizon, &mut out);
        out.flush().unwrap();
    }
}
