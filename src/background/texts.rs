//! Names packed side by side, so that they cross between threads without an allocation.

use smallvec::SmallVec;

/// Up to `BYTES` bytes lie inline, and more go to the heap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Texts<const BYTES: usize>(SmallVec<[u8; BYTES]>);

/// Where one name lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place(usize, usize);

impl<const BYTES: usize> Texts<BYTES> {
    pub fn push(&mut self, text: &str) -> Place {
        let start = self.0.len();
        self.0.extend_from_slice(text.as_bytes());
        Place(start, self.0.len())
    }

    pub fn get(&self, Place(start, end): Place) -> &str {
        str::from_utf8(&self.0[start..end]).expect("a place holds one whole name")
    }
}
