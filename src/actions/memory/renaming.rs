//! Moving from one table of names to another: for a merge, or to make room in a full table.

use crate::actions::intake::scene::NOTHING;
use crate::{Label, LabelError, Labels};

/// How many names a full table keeps. The rest make room, so that renaming is rare.
const KEPT: usize = Labels::MAX * 3 / 4;

/// The new label of each old one.
pub struct Renaming(Vec<Label>);

impl Renaming {
    /// Adds `theirs` to `ours`.
    pub fn adding(ours: &mut Labels, theirs: &Labels) -> Result<Self, LabelError> {
        theirs.iter().map(|(_, name)| ours.intern(name)).collect::<Result<_, _>>().map(Self)
    }

    /// If `names` is full, drops those with the least `worth`, the older first.
    pub fn make_room(names: &mut Labels, worth: &[usize]) -> Self {
        let mut ranks: Vec<_> = names.iter().map(|(label, _)| (worth[label.index()], label)).collect();
        ranks.sort_unstable();
        let least = (names.len() >= Labels::MAX).then(|| ranks[names.len() - KEPT]);
        let old = std::mem::take(names);
        let keep = |(label, name): (Label, &str)| {
            (Some((worth[label.index()], label)) >= least).then(|| names.intern(name).ok())?
        };
        Self(old.iter().map(keep).map(|label| label.unwrap_or(NOTHING)).collect())
    }

    /// [`NOTHING`] for a name that was dropped.
    pub fn of(&self, label: Label) -> Label {
        self.0.get(label.index()).copied().unwrap_or(NOTHING)
    }

    pub fn all<const N: usize>(&self, labels: [Label; N]) -> [Label; N] {
        labels.map(|label| self.of(label))
    }

    pub fn drops(&self, label: Label) -> bool {
        label != NOTHING && self.of(label) == NOTHING
    }
}
