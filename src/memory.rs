//! Asking for memory before it is reserved, since a failed allocation would abort the game.

/// What loading a model may reserve, unless the caller allows more.
pub const MEMORY_LIMIT: usize = 1 << 30;
/// What must be left over for the game. The allocator may also take a quarter more than it is asked for.
const HEADROOM: usize = 16 << 20;
/// Up to this much in all is reserved without asking, as any part of a game would.
const SMALL: usize = 64 << 20;

/// Whether the system would now grant `bytes`, on top of those already `held`. The memory is never touched.
pub(crate) fn is_available(bytes: usize, held: usize) -> bool {
    let asked = bytes.saturating_add(bytes / 4 + HEADROOM);
    bytes.saturating_add(held) < SMALL || std::hint::black_box(Vec::<u8>::new()).try_reserve_exact(asked).is_ok()
}

/// A model would reserve more memory than it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooLarge {
    /// It is over the caller's limit.
    #[error("the model would reserve {} MB, over the limit of {} MB; open it with a higher limit", needed >> 20, limit >> 20)]
    Limit {
        /// In bytes.
        needed: usize,
        /// In bytes.
        limit: usize,
    },
    /// The system does not have so many bytes free.
    #[error("the model would reserve {} MB, which the system does not have free", .0 >> 20)]
    System(usize),
}

pub(crate) fn check(needed: usize, limit: usize) -> Result<(), TooLarge> {
    match () {
        () if needed > limit => Err(TooLarge::Limit { needed, limit }),
        () if !is_available(needed, 0) => Err(TooLarge::System(needed)),
        () => Ok(()),
    }
}
