//! The text of literals and actions.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::cases::{Literal, View, Vocabulary};
use crate::{Label, Labels, SettingError};

/// What a full table is cut to, so that it does not fill again at once.
const KEPT: usize = Labels::MAX * 3 / 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    vocabulary: Vocabulary,
    /// A vocabulary allocates to spell a literal.
    literals: IndexMap<Literal, Box<str>, FxBuildHasher>,
    actions: Labels,
}

/// The numbers that [`Names::compact`] gave to the names that it kept.
pub(super) struct Renumbering {
    literals: IndexMap<Literal, Literal, FxBuildHasher>,
    actions: Vec<Option<Label>>,
}

impl Names {
    /// The view of `literals`, or `None` if a table is full.
    pub fn view<'a>(&mut self, literals: impl Iterator<Item = &'a str> + Clone) -> Result<Option<View>, SettingError> {
        let Ok(view) = self.vocabulary.view(literals.clone()) else {
            // An empty table refuses only what is badly written.
            return Vocabulary::default().view(literals).map(|_| None);
        };
        for &literal in view.literals() {
            self.literals.entry(literal).or_insert_with(|| self.vocabulary.name(literal).into());
        }
        Ok((self.literals.len() <= Labels::MAX).then_some(view))
    }

    /// The label of `action`, or `None` if the table is full.
    pub fn label(&mut self, action: &str) -> Result<Option<Label>, SettingError> {
        match action.trim() {
            name if (1..=Labels::MAX_BYTES).contains(&name.len()) => Ok(self.actions.intern(name).ok()),
            _ => Err(SettingError::new("action", action, "a name of 1 to 256 bytes")),
        }
    }

    pub fn literal(&self, literal: Literal) -> &str {
        &self.literals[&literal]
    }

    pub fn literals(&self, view: &View) -> impl Iterator<Item = &str> + Clone {
        let view = *view;
        (0..view.len()).map(move |at| self.literal(view.literals()[at]))
    }

    /// Whether the literal is a bare name, with no value.
    pub fn is_bare(&self, literal: Literal) -> bool {
        !self.literal(literal).ends_with(')')
    }

    pub fn action(&self, action: Label) -> &str {
        self.actions.name(action)
    }

    /// Makes room by keeping only the names that weigh most in `uses`, and of equals the newest.
    pub fn compact<'a>(&mut self, uses: impl Iterator<Item = (&'a View, Label, u64)>) -> Renumbering {
        let old = std::mem::take(self);
        let (mut literals, mut actions) = (vec![0; old.literals.len()], vec![0; old.actions.len()]);
        for (view, action, weight) in uses {
            let places = view.literals().iter().filter_map(|literal| old.literals.get_index_of(literal));
            places.for_each(|at| literals[at] += weight);
            actions[action.index()] += weight;
        }
        let mut kept = Renumbering { literals: IndexMap::default(), actions: vec![None; actions.len()] };
        for (&literal, name) in most_used(&literals).filter_map(|at| old.literals.get_index(at)) {
            match self.vocabulary.literal(name) {
                Ok(new) if usize::from(new.predicate.max(new.value)) < KEPT => {
                    self.literals.insert(new, name.clone());
                    kept.literals.insert(literal, new);
                }
                _ => break,
            }
        }
        for at in most_used(&actions) {
            kept.actions[at] = self.actions.intern(old.action(Label(at as u16))).ok();
        }
        kept
    }
}

fn most_used(uses: &[u64]) -> impl Iterator<Item = usize> {
    let mut order: Vec<usize> = (0..uses.len()).filter(|&at| uses[at] > 0).collect();
    order.sort_unstable_by_key(|&at| Reverse((uses[at], at)));
    order.into_iter().take(KEPT)
}

impl Renumbering {
    /// The event without the literals that went, unless its action went.
    pub fn event(&self, view: &View, action: Label) -> Option<(View, Label)> {
        let literals = view.literals().iter().filter_map(|literal| self.literals.get(literal).copied());
        Some((literals.collect(), self.actions[action.index()]?))
    }
}
