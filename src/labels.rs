//! Names as small numbers, so that per-frame code never copies text.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// A name's number within one [`Labels`], counted from 0 in order of first use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Label(pub u16);

impl Label {
    /// The number, for indexing a table with one entry for each label.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// Why a name cannot become a label.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LabelError {
    /// The table is full.
    #[error("more than {} different labels; labels name kinds of thing, so leave out counters and ids", Labels::MAX)]
    TooMany,
    /// The name has this many bytes.
    #[error("a label has {0} bytes; the limit is {max}", max = Labels::MAX_BYTES)]
    TooLong(usize),
}

/// A table of names: actions, weapons, event tags or literals.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Labels(IndexSet<Box<str>, FxBuildHasher>);

impl Labels {
    /// The most names in one table.
    pub const MAX: usize = 4096;
    /// The longest name, in bytes.
    pub const MAX_BYTES: usize = 256;

    /// The label of `name`. Only a new name allocates.
    pub fn intern(&mut self, name: &str) -> Result<Label, LabelError> {
        if let Some(label) = self.get(name) {
            return Ok(label);
        }
        self.has_room_for([name])?;
        Ok(Label(self.0.insert_full(name.into()).0 as u16))
    }

    /// Checks that every one of `names` can be interned, and changes nothing.
    pub(crate) fn has_room_for<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Result<(), LabelError> {
        let mut new = SmallVec::<[&str; 16]>::new();
        for name in names.into_iter().filter(|name| self.get(name).is_none()) {
            if name.len() > Self::MAX_BYTES {
                return Err(LabelError::TooLong(name.len()));
            }
            // A batch may repeat a new name, which needs room only once.
            if let Err(place) = new.binary_search(&name) {
                new.insert(place, name);
            }
            if self.len() + new.len() > Self::MAX {
                return Err(LabelError::TooMany);
            }
        }
        Ok(())
    }

    /// The label of `name`, if it has one.
    pub fn get(&self, name: &str) -> Option<Label> {
        self.0.get_index_of(name).map(|index| Label(index as u16))
    }

    /// The name behind `label`; empty for a number that this table never gave out.
    pub fn name(&self, label: Label) -> &str {
        self.0.get_index(label.index()).map_or("", |name| name)
    }

    /// Every label and its name, in order of first use.
    pub fn iter(&self) -> impl Iterator<Item = (Label, &str)> {
        (0..=u16::MAX).map(Label).zip(self.0.iter().map(|name| &**name))
    }

    /// How many names the table holds.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the table holds no name.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
