//! Saving and loading.

use std::ffi::c_char;

use forecase::habits::Habits;
use forecase::model::{Envelope, Model, ModelError};
use forecase::{MEMORY_LIMIT, Tracker};

use crate::config::or_default;
use crate::habits::ForecaseHabits;
use crate::pointer::{array, create, destroy, output, shared, text};
use crate::status::{ForecaseStatus, Stop, guard};
use crate::tracker::ForecaseTracker;

/// The bytes of a model file, for a game that has its own saves.
#[repr(C)]
pub struct ForecaseBytes {
    /// The bytes, which this library owns.
    pub data: *mut u8,
    /// How many there are.
    pub size: usize,
}

pub(crate) unsafe fn to_bytes(model: Result<&impl Model, Stop>, out: *mut ForecaseBytes) -> Result<(), Stop> {
    let out = unsafe { output(out, "out") }?.write(ForecaseBytes { data: std::ptr::null_mut(), size: 0 });
    let bytes = Box::into_raw(model?.to_bytes()?.into_boxed_slice());
    *out = ForecaseBytes { data: bytes.cast(), size: bytes.len() };
    Ok(())
}

/// Frees what any function whose name ends in `to_bytes` gave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_bytes_free(bytes: ForecaseBytes) {
    unsafe { destroy(std::ptr::slice_from_raw_parts_mut(bytes.data, bytes.size)) }
}

/// Writes the model to a file. If that fails, a file already there is left whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_save(tracker: *const ForecaseTracker, path: *const c_char) -> ForecaseStatus {
    guard(|| unsafe { Ok(shared(tracker, "tracker")?.tracker.save(text(path, "path")?)?) })
}

/// Saves the model to memory. Free the result with `forecase_bytes_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_to_bytes(
    tracker: *const ForecaseTracker,
    out: *mut ForecaseBytes,
) -> ForecaseStatus {
    guard(|| unsafe { to_bytes(shared(tracker, "tracker").map(|handle| &handle.tracker), out) })
}

/// Makes a tracker from a model file, unless it would reserve more than 1 GiB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_load(path: *const c_char, out: *mut *mut ForecaseTracker) -> ForecaseStatus {
    unsafe { forecase_tracker_load_within(path, 0, out) }
}

/// The same with another limit, in bytes. Zero is the default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_load_within(
    path: *const c_char,
    memory_limit: usize,
    out: *mut *mut ForecaseTracker,
) -> ForecaseStatus {
    guard(|| unsafe {
        create(out, || {
            let path = text(path, "path")?;
            Ok(open(Envelope::load(path)?, memory_limit).map_err(|error| error.in_file(path))?)
        })
    })
}

/// Makes a tracker from the bytes of a model file, unless it would reserve more than 1 GiB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_from_bytes(
    data: *const u8,
    size: usize,
    out: *mut *mut ForecaseTracker,
) -> ForecaseStatus {
    unsafe { forecase_tracker_from_bytes_within(data, size, 0, out) }
}

/// The same with another limit, in bytes. Zero is the default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_tracker_from_bytes_within(
    data: *const u8,
    size: usize,
    memory_limit: usize,
    out: *mut *mut ForecaseTracker,
) -> ForecaseStatus {
    guard(|| unsafe { create(out, || Ok(open(Envelope::read(array(data, size, "data")?)?, memory_limit)?)) })
}

fn open(envelope: Envelope, memory_limit: usize) -> Result<ForecaseTracker, ModelError> {
    envelope.open_within::<Tracker>(or_default(memory_limit, MEMORY_LIMIT)).map(Into::into)
}

/// Writes the habits to a file. If that fails, a file already there is left whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_habits_save(habits: *const ForecaseHabits, path: *const c_char) -> ForecaseStatus {
    guard(|| unsafe { Ok(shared(habits, "habits")?.habits.save(text(path, "path")?)?) })
}

/// Saves the habits to memory. Free the result with `forecase_bytes_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_habits_to_bytes(
    habits: *const ForecaseHabits,
    out: *mut ForecaseBytes,
) -> ForecaseStatus {
    guard(|| unsafe { to_bytes(shared(habits, "habits").map(|handle| &handle.habits), out) })
}

/// Makes a learner of habits from a model file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_habits_load(path: *const c_char, out: *mut *mut ForecaseHabits) -> ForecaseStatus {
    guard(|| unsafe { create(out, || Ok(Habits::load(text(path, "path")?)?.into())) })
}

/// Makes a learner of habits from the bytes of a model file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forecase_habits_from_bytes(
    data: *const u8,
    size: usize,
    out: *mut *mut ForecaseHabits,
) -> ForecaseStatus {
    guard(|| unsafe { create(out, || Ok(Habits::from_bytes(array(data, size, "data")?)?.into())) })
}
