//! Why each case came or went.

use serde::{Deserialize, Serialize};

use super::{Candidate, CaseId};

/// What a library did with a case that it was offered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Admission {
    /// The state was novel.
    Added {
        /// The new case.
        case: CaseId,
        /// The distance to the nearest case, if one was known.
        distance: Option<f32>,
        /// The case that made room, if the library was full.
        evicted: Option<Verdict>,
    },
    /// The state was not novel, and the nearest case's `M` was below the threshold.
    Replaced {
        /// The new case.
        case: CaseId,
        /// The case that it replaced, with all its views.
        evicted: Verdict,
    },
    /// The nearest case stayed, and gained the view and its action.
    Attached {
        /// The case that stayed.
        kept: Verdict,
        /// Whether its oldest attached view made room.
        displaced: bool,
    },
    /// The nearest case stayed, and has this view already or holds only one.
    Discarded {
        /// The case that stayed.
        kept: Verdict,
    },
    /// Learning is frozen.
    Frozen,
}

impl Admission {
    /// The new case, if one was made.
    pub fn case(&self) -> Option<CaseId> {
        match *self {
            Self::Added { case, .. } | Self::Replaced { case, .. } => Some(case),
            _ => None,
        }
    }

    /// The case that left, if one did.
    pub fn evicted(&self) -> Option<Verdict> {
        match *self {
            Self::Added { evicted, .. } => evicted,
            Self::Replaced { evicted, .. } => Some(evicted),
            _ => None,
        }
    }
}

/// How the policy judged a case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// The case.
    pub case: CaseId,
    /// Its `M`.
    pub metric: f32,
    /// What `M` was worked out from.
    pub candidate: Candidate,
}

/// How many cases have come and gone, by reason.
///
/// A library holds `added + merged − evicted − removed` cases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// Novel cases admitted.
    pub added: u64,
    /// Cases that gave way to a near-duplicate.
    pub replaced: u64,
    /// Views attached to an existing case.
    pub attached: u64,
    /// Offers that taught nothing.
    pub discarded: u64,
    /// Cases taken from another library.
    pub merged: u64,
    /// Cases given up for lack of room.
    pub evicted: u64,
    /// Cases that the caller removed.
    pub removed: u64,
}

/// Adds one to a count. A loaded count may be anything, so it must not overflow.
#[inline]
pub(super) fn bump(count: &mut u64) {
    *count = count.saturating_add(1);
}
