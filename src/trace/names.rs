//! The tables that turn a trace's text into numbers.

use indexmap::{IndexMap, IndexSet};

use super::{Column, Events, Problem, Trace};
use crate::{Label, Labels};

/// Entities, matches or contexts, which can far outnumber labels.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct NameSet(IndexSet<Box<str>, rustc_hash::FxBuildHasher>);

impl NameSet {
    pub fn intern(&mut self, column: Column, name: &str) -> Result<u32, Problem> {
        if let Some(number) = self.get(name) {
            Ok(number)
        } else if name.len() > Labels::MAX_BYTES {
            Err(Problem::Label(column, crate::LabelError::TooLong(name.len())))
        } else if self.len() == Trace::MAX_NAMES {
            Err(Problem::TooManyNames(column))
        } else {
            Ok(self.0.insert_full(name.into()).0 as u32)
        }
    }

    pub fn get(&self, name: &str) -> Option<u32> {
        self.0.get_index_of(name).map(|number| number as u32)
    }

    pub fn name(&self, number: u32) -> &str {
        self.0.get_index(number as usize).map_or("", |name| name)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

/// Each different `event` cell, split into its tags once.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct EventLists(IndexMap<Box<str>, (Events, Box<[Label]>), rustc_hash::FxBuildHasher>);

impl EventLists {
    pub fn intern(&mut self, cell: &str, labels: &mut Labels) -> Result<Events, Problem> {
        if cell.is_empty() {
            return Ok(Events::default());
        } else if let Some((events, _)) = self.0.get(cell) {
            return Ok(*events);
        }
        let mut events = Events::default();
        let mut tags = Vec::new();
        for tag in cell.split(';').map(str::trim).filter(|tag| !tag.is_empty()) {
            let known =
                [("spawn", &mut events.spawn), ("death", &mut events.death), ("teleport", &mut events.teleport)];
            let tag = match known.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(tag)) {
                Some((name, flag)) => {
                    *flag = true;
                    name
                }
                None => tag,
            };
            if tags.len() == Trace::MAX_TAGS {
                return Err(Problem::TooManyTags);
            }
            tags.push(labels.intern(tag).map_err(|error| Problem::Label(Column::Event, error))?);
        }
        if !tags.is_empty() {
            events.list = Some(u16::try_from(self.0.len()).map_err(|_| Problem::TooManyNames(Column::Event))?);
            self.0.insert(cell.into(), (events, tags.into()));
        }
        Ok(events)
    }

    /// The cell's text and its tags.
    pub fn get(&self, events: Events) -> (&str, &[Label]) {
        let entry = events.list.and_then(|list| self.0.get_index(usize::from(list)));
        entry.map_or(("", &[]), |(cell, (_, tags))| (cell, tags))
    }
}
