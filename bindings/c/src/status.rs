//! Error codes and their messages, and the guard that keeps panics on this side.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use forecase::background::BackgroundError;
use forecase::model::ModelError;
use forecase::navmesh::NavmeshError;
use forecase::{NoShot, ObserveError, SettingError, TooLarge};

/// How a call went. Above zero there is no answer, which is ordinary. Below zero it failed, and
/// `forecase_last_error` says why.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForecaseStatus {
    /// The call did its work.
    Ok = 0,
    /// The player has not been seen with a position, has no destination, or the forecast has not been filled.
    NoForecast = 1,
    /// The shot is too slow, falls too soon, or runs out of range or life before it meets the player.
    OutOfReach = 2,
    /// Every route was vetoed, or every polygon is closed.
    Blocked = 3,
    /// An argument cannot be used. Nothing has changed.
    InvalidArgument = -1,
    /// The system refused: a file cannot be read or written, or a thread cannot start.
    SystemError = -2,
    /// The bytes are not a whole model of the right kind, in a version that this library reads.
    BadModel = -3,
    /// A bug in this library. Free the handles that the call was given.
    InternalError = -4,
    /// The system has no memory for so many players, or for the model. Nothing has changed.
    OutOfMemory = -5,
    /// The model is sound, but would reserve more memory than the limit. The `_within` calls raise it.
    TooLarge = -6,
}

/// Why a call ends early.
pub struct Stop(ForecaseStatus, String);

impl Stop {
    pub fn invalid(message: impl Display) -> Self {
        Self(ForecaseStatus::InvalidArgument, message.to_string())
    }
}

impl From<ForecaseStatus> for Stop {
    fn from(status: ForecaseStatus) -> Self {
        Self(status, String::new())
    }
}

impl From<SettingError> for Stop {
    fn from(error: SettingError) -> Self {
        Self::invalid(error)
    }
}

impl From<ObserveError> for Stop {
    fn from(error: ObserveError) -> Self {
        Self(observe_status(&error), error.to_string())
    }
}

fn observe_status(error: &ObserveError) -> ForecaseStatus {
    match error {
        ObserveError::OutOfMemory(_) => ForecaseStatus::OutOfMemory,
        _ => ForecaseStatus::InvalidArgument,
    }
}

impl From<NavmeshError> for Stop {
    fn from(error: NavmeshError) -> Self {
        Self::invalid(error)
    }
}

impl From<NoShot> for Stop {
    fn from(reason: NoShot) -> Self {
        match reason {
            NoShot::Invalid(error) => error.into(),
            _ => ForecaseStatus::OutOfReach.into(),
        }
    }
}

impl From<ModelError> for Stop {
    fn from(error: ModelError) -> Self {
        Self(model_status(&error), error.to_string())
    }
}

fn model_status(error: &ModelError) -> ForecaseStatus {
    match error {
        ModelError::InFile { error, .. } => model_status(error),
        ModelError::Io(_) => ForecaseStatus::SystemError,
        ModelError::TooLarge(TooLarge::System(_)) => ForecaseStatus::OutOfMemory,
        ModelError::TooLarge(_) => ForecaseStatus::TooLarge,
        _ => ForecaseStatus::BadModel,
    }
}

impl From<BackgroundError> for Stop {
    fn from(error: BackgroundError) -> Self {
        let status = match &error {
            BackgroundError::Invalid(_) => ForecaseStatus::InvalidArgument,
            BackgroundError::Refused(error) => observe_status(error),
            BackgroundError::Spawn(_) => ForecaseStatus::SystemError,
            _ => ForecaseStatus::InternalError,
        };
        Self(status, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function.
pub fn guard(body: impl FnOnce() -> Result<(), Stop>) -> ForecaseStatus {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Stop(ForecaseStatus::InternalError, format!("a bug in forecase: {}", text.unwrap_or("a panic"))))
    });
    let Err(Stop(status, message)) = outcome else { return ForecaseStatus::Ok };
    if !message.is_empty() {
        let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
        // A thread that is being torn down has nowhere to keep it.
        _ = LAST_ERROR.try_with(|last| last.replace(message));
    }
    status
}

/// Why this thread's latest failed call failed. Never null; valid until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn forecase_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard(|| panic!("index {} is out of range", 3)), ForecaseStatus::InternalError);
        let message = unsafe { CStr::from_ptr(forecase_last_error()) };
        assert_eq!(message, c"a bug in forecase: index 3 is out of range");
    }
}
