//! One player's latest events.

use crate::Label;
use crate::cases::{Eviction, Library, LibraryConfig, Maintenance, View};

#[derive(Clone, Debug)]
pub(super) struct Player {
    pub name: Option<String>,
    /// Every case has the same state, since its view says all that is known. The oldest goes first: keeping the
    /// useful ones would bias the counts.
    cases: Library<1, View, Label>,
}

impl Player {
    pub fn new(capacity: usize) -> Self {
        let config = LibraryConfig { capacity, views_per_case: 1, ..LibraryConfig::default() };
        let cases = Library::new(config, Maintenance { eviction: Eviction::Oldest, ..Maintenance::default() });
        Self { name: None, cases: cases.expect("the capacity was checked") }
    }

    pub fn push(&mut self, view: View, action: Label) {
        self.cases.offer(self.cases.clock() + 1.0, &[0.0], view, action, &[]).expect("the time and state are finite");
    }

    /// Oldest first.
    pub fn events(&self) -> impl Iterator<Item = &(View, Label)> {
        self.cases.ids().flat_map(|id| self.cases.views(id))
    }

    pub fn len(&self) -> usize {
        self.cases.len()
    }

    /// Rewrites each event, and forgets those for which `translate` has no answer.
    pub fn translate(&mut self, translate: impl Fn(&View, Label) -> Option<(View, Label)>) {
        for id in self.cases.ids().collect::<Vec<_>>() {
            let event = &mut self.cases.views_mut(id)[0];
            match translate(&event.0, event.1) {
                Some(translated) => *event = translated,
                None => _ = self.cases.remove(id),
            }
        }
    }
}
