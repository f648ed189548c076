//! Making a tracker, and feeding it.

use forecase::{ObserveError, Sighting, Tracker};

use crate::config::ForecaseConfig;
use crate::forecast::ForecaseForecast;
use crate::pointer::{create, destroy, exclusive, offer, output, shared};
use crate::sighting::{Batch, ForecaseSighting};
use crate::status::{ForecaseStatus, guard};

/// Watches any number of players, and learns during the match where each will go.
pub struct ForecaseTracker {
    pub(crate) tracker: Tracker,
    batch: Batch,
}

impl From<Tracker> for ForecaseTracker {
    fn from(tracker: Tracker) -> Self {
        Self { tracker, batch: Batch::default() }
    }
}

/// Makes a tracker. `config` may be null, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_new(
    config: *const ForecaseConfig,
    out: *mut *mut ForecaseTracker,
) -> ForecaseStatus {
    guard(|| unsafe {
        create(out, || Ok(Tracker::new(config.as_ref().copied().unwrap_or_default().try_into()?)?.into()))
    })
}

/// Makes a copy that continues exactly as the original would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_clone(
    tracker: *const ForecaseTracker,
    out: *mut *mut ForecaseTracker,
) -> ForecaseStatus {
    guard(|| unsafe { create(out, || Ok(shared(tracker, "tracker")?.tracker.clone().into())) })
}

/// Frees a tracker. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_free(tracker: *mut ForecaseTracker) {
    unsafe { destroy(tracker) }
}

unsafe fn observe(
    tracker: *mut ForecaseTracker,
    sightings: *const ForecaseSighting,
    count: usize,
    skipped: *mut usize,
    learn: fn(&mut Tracker, &[Sighting]) -> Result<usize, ObserveError>,
) -> ForecaseStatus {
    guard(|| unsafe {
        let ForecaseTracker { tracker, batch } = exclusive(tracker, "tracker")?;
        offer(skipped, batch.with(sightings, count, |sightings| Ok(learn(tracker, sightings)?))?);
        Ok(())
    })
}

/// Learns from a frame's sightings, and brings those players' forecasts up to date. If one is refused, none is
/// observed. `skipped`, which may be null, receives how many were left out as late or repeated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_observe(
    tracker: *mut ForecaseTracker,
    sightings: *const ForecaseSighting,
    count: usize,
    skipped: *mut usize,
) -> ForecaseStatus {
    unsafe { observe(tracker, sightings, count, skipped, Tracker::observe_all) }
}

/// The same as `forecase_tracker_observe`, to the bit, on all cores. Its threads last as long as the process, so do
/// not unload the library afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_observe_parallel(
    tracker: *mut ForecaseTracker,
    sightings: *const ForecaseSighting,
    count: usize,
    skipped: *mut usize,
) -> ForecaseStatus {
    unsafe { observe(tracker, sightings, count, skipped, Tracker::observe_all_parallel) }
}

/// Copies the player's latest forecast into `forecast`. With `FORECASE_STATUS_NO_FORECAST`, that is left as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_forecast(
    tracker: *const ForecaseTracker,
    player: u64,
    forecast: *mut ForecaseForecast,
) -> ForecaseStatus {
    guard(|| unsafe { exclusive(forecast, "forecast")?.fill(shared(tracker, "tracker")?.tracker.forecast(player)) })
}

/// A running hash of every sighting and its forecast, for noticing when two peers have diverged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_checksum(tracker: *const ForecaseTracker, out: *mut u64) -> ForecaseStatus {
    guard(|| unsafe {
        output(out, "out")?.write(shared(tracker, "tracker")?.tracker.checksum());
        Ok(())
    })
}
