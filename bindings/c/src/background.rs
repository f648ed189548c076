//! A tracker on its own thread.

use std::ffi::c_char;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use forecase::Tracker;
use forecase::background::{BackgroundConfig, BackgroundTracker, Counts, TrackerReader};

use crate::config::or_default;
use crate::forecast::ForecaseForecast;
use crate::pointer::{create, destroy, exclusive, output, shared, text};
use crate::sighting::{Batch, ForecaseSighting};
use crate::status::{ForecaseStatus, Stop, guard};
use crate::tracker::ForecaseTracker;

/// A tracker that learns on its own thread. Any thread may use it, and readers never hold up the writer.
pub struct ForecaseBackground {
    writer: Mutex<(BackgroundTracker, Batch)>,
    pub(crate) reader: TrackerReader,
    /// The first queued change that was refused since the last flush.
    refusal: Arc<Mutex<Option<Stop>>>,
}

type Writer<'a> = MutexGuard<'a, (BackgroundTracker, Batch)>;

unsafe fn writer<'a>(background: *const ForecaseBackground) -> Result<Writer<'a>, Stop> {
    Ok(unsafe { shared(background, "background") }?.writer.lock().unwrap_or_else(PoisonError::into_inner))
}

unsafe fn run(
    background: *const ForecaseBackground,
    work: impl FnOnce(&mut Tracker) + Send + 'static,
) -> Result<(), Stop> {
    unsafe { writer(background) }?.0.run(work).try_take()?;
    Ok(())
}

/// Queues a change that may be refused, which the next flush then reports.
pub unsafe fn queue_change(
    background: *const ForecaseBackground,
    work: impl FnOnce(&mut Tracker) -> Result<(), Stop> + Send + 'static,
) -> Result<(), Stop> {
    let refusal = Arc::clone(&unsafe { shared(background, "background") }?.refusal);
    let work = move |tracker: &mut Tracker| {
        if let Err(stop) = work(tracker) {
            refusal.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(stop);
        }
    };
    unsafe { run(background, work) }
}

/// Starts a thread with a copy of `tracker`. Up to `queue` sightings may wait for it; zero is the default, 4,096.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_background_start(
    tracker: *const ForecaseTracker,
    queue: usize,
    out: *mut *mut ForecaseBackground,
) -> ForecaseStatus {
    let default = BackgroundConfig::default();
    let config = BackgroundConfig { queue: or_default(queue, default.queue), ..default };
    guard(|| unsafe {
        create(out, || {
            let background = BackgroundTracker::start(shared(tracker, "tracker")?.tracker.clone(), config)?;
            Ok(ForecaseBackground {
                reader: background.reader(),
                writer: (background, Batch::default()).into(),
                refusal: Arc::default(),
            })
        })
    })
}

/// Stops the thread, abandoning what is queued, and frees its tracker. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_background_free(background: *mut ForecaseBackground) {
    unsafe { destroy(background) }
}

/// Hands over a frame's sightings without waiting. A full queue drops its oldest, and counts them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_background_observe(
    background: *const ForecaseBackground,
    sightings: *const ForecaseSighting,
    count: usize,
) -> ForecaseStatus {
    guard(|| unsafe {
        let (background, batch) = &mut *writer(background)?;
        batch.with(sightings, count, |sightings| Ok(background.observe_all(sightings).map(drop)?))
    })
}

/// Copies the player's newest forecast into `forecast`. With `FORECASE_STATUS_NO_FORECAST`, that is left as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_background_forecast(
    background: *const ForecaseBackground,
    player: u64,
    forecast: *mut ForecaseForecast,
) -> ForecaseStatus {
    guard(|| unsafe {
        exclusive(forecast, "forecast")?.fill(shared(background, "background")?.reader.forecast(player).as_ref())
    })
}

/// Queues `forecase_tracker_leave`. It is never dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_background_leave(
    background: *const ForecaseBackground,
    player: u64,
) -> ForecaseStatus {
    guard(|| unsafe { run(background, move |tracker| tracker.leave(player)) })
}

/// Queues `forecase_tracker_end_match`. It is never dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_background_end_match(background: *const ForecaseBackground) -> ForecaseStatus {
    guard(|| unsafe { run(background, Tracker::end_match) })
}

/// Queues `forecase_tracker_change_level`. It is never dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_background_change_level(
    background: *const ForecaseBackground,
    name: *const c_char,
) -> ForecaseStatus {
    guard(|| unsafe {
        let name = text(name, "name")?.to_owned();
        run(background, move |tracker| tracker.change_level(&name))
    })
}

/// Waits until everything handed over has been answered. Reports the first sighting that was refused since the last
/// flush, or else the first queued change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_background_flush(background: *const ForecaseBackground) -> ForecaseStatus {
    guard(|| unsafe {
        writer(background)?.0.flush()?;
        let refusal = shared(background, "background")?.refusal.lock().unwrap_or_else(PoisonError::into_inner).take();
        refusal.map_or(Ok(()), Err)
    })
}

/// Waits for everything handed over, and makes a copy of the tracker, to save or to carry on with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_background_snapshot(
    background: *const ForecaseBackground,
    out: *mut *mut ForecaseTracker,
) -> ForecaseStatus {
    guard(|| unsafe {
        create(out, || {
            let receipt = writer(background)?.0.run(|tracker| tracker.clone());
            Ok(receipt.wait()?.into())
        })
    })
}

/// What became of the sightings handed over. Any that are not counted otherwise are still waiting.
#[repr(C)]
pub struct ForecaseCounts {
    /// All that were handed over.
    pub handed: u64,
    /// Learned from, and answered.
    pub observed: u64,
    /// Left out as late or repeated.
    pub skipped: u64,
    /// Refused by the tracker. `forecase_background_flush` gives the reason.
    pub refused: u64,
    /// Pushed out of a full queue.
    pub dropped: u64,
}

/// Reads the counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_background_counts(
    background: *const ForecaseBackground,
    out: *mut ForecaseCounts,
) -> ForecaseStatus {
    guard(|| unsafe {
        let Counts { handed, observed, skipped, refused, dropped, .. } =
            shared(background, "background")?.reader.counts();
        output(out, "out")?.write(ForecaseCounts { handed, observed, skipped, refused, dropped });
        Ok(())
    })
}
