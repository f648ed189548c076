//! The secondary state: a set of ground literals, ordered by significance.

use serde::{Deserialize, Serialize};

use crate::SettingError;

/// A fact such as `nearest_weapon(close)`. A [`Vocabulary`](super::Vocabulary) numbers them by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Literal {
    /// What is spoken of: `nearest_weapon`.
    pub predicate: u16,
    /// What is said of it: `close`.
    pub value: u16,
}

impl Literal {
    /// The literal `predicate(value)`.
    pub const fn new(predicate: u16, value: u16) -> Self {
        Self { predicate, value }
    }
}

/// What surrounds a player: up to 16 literals, the most significant first.
///
/// Two views are equal when they hold the same literals.
///
/// ```
/// use forecase::cases::{Literal, View};
///
/// let [rocket_close, pistol_far, hurt] = [0, 1, 2].map(|predicate| Literal::new(predicate, 0));
/// let query = View::new().with(pistol_far, 0.25).with(rocket_close, 0.75);
/// let stored = View::new().with(rocket_close, 1.0).with(hurt, 1.0);
/// assert_eq!(query.literals(), [rocket_close, pistol_far]);
/// assert_eq!(query.similarity(&stored), 0.75);
/// ```
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(try_from = "Vec<(Literal, f32)>", into = "Vec<(Literal, f32)>")]
pub struct View {
    literals: [Literal; Self::CAPACITY],
    significance: [f32; Self::CAPACITY],
    len: u8,
}

impl View {
    /// The most literals in a view.
    pub const CAPACITY: usize = 16;
    /// Keeps sums of significance finite.
    pub(super) const MOST_SIGNIFICANT: f32 = 1e9;

    /// A view with no literals.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a literal with a significance from 0 to 1e9, of which only the proportions matter.
    ///
    /// A repeated literal takes its new significance. A full view drops its least significant literal.
    #[must_use]
    pub fn with(mut self, literal: Literal, significance: f32) -> Self {
        self.insert(literal, significance);
        self
    }

    /// As [`with`](Self::with), in place.
    pub fn insert(&mut self, literal: Literal, significance: f32) {
        let mut end = match self.literals().iter().position(|&known| known == literal) {
            Some(at) => {
                self.literals.copy_within(at + 1.., at);
                self.significance.copy_within(at + 1.., at);
                self.len() - 1
            }
            None => self.len(),
        };
        self.len = (end + 1).min(Self::CAPACITY) as u8;
        // NaN moves to the front, where `check` finds it.
        while end > 0 && (self.significance[end - 1] < significance || significance.is_nan()) {
            if end < Self::CAPACITY {
                (self.literals[end], self.significance[end]) = (self.literals[end - 1], self.significance[end - 1]);
            }
            end -= 1;
        }
        if end < Self::CAPACITY {
            (self.literals[end], self.significance[end]) = (literal, significance);
        }
    }

    /// The literals, the most significant first.
    #[inline]
    pub fn literals(&self) -> &[Literal] {
        &self.literals[..self.len()]
    }

    /// Each literal with its significance, the most significant first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Literal, f32)> {
        self.literals().iter().copied().zip(self.significance)
    }

    /// Whether the view holds `literal`.
    #[inline]
    pub fn contains(&self, literal: Literal) -> bool {
        // A fixed length and no early exit make this a few vector instructions.
        let bits = |literal: Literal| u32::from(literal.predicate) | u32::from(literal.value) << 16;
        let mut found = 0;
        for (at, &known) in self.literals.iter().enumerate() {
            found |= if bits(known) == bits(literal) { 1_u32 << at } else { 0 };
        }
        found & ((1 << self.len) - 1) != 0
    }

    /// How many literals the view holds.
    #[inline]
    pub fn len(&self) -> usize {
        usize::from(self.len)
    }

    /// Whether the view holds no literal.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The paper's similarity, from 0 to 1: the share of this view's significance whose literals `stored` holds.
    ///
    /// This view is the query, so the measure is not symmetric. A query with no significance matches everything.
    pub fn similarity(&self, stored: &Self) -> f32 {
        self.weighted_mean(|literal| f32::from(stored.contains(literal)))
    }

    /// As [`similarity`](Self::similarity), with partial credit.
    ///
    /// `agreement` rates, from 0 to 1, a literal of this view against a stored one with the same predicate.
    pub fn similarity_by(&self, stored: &Self, agreement: impl Fn(Literal, Literal) -> f32) -> f32 {
        self.weighted_mean(|literal| {
            let comparable = stored.literals().iter().filter(|other| other.predicate == literal.predicate);
            comparable.map(|&other| agreement(literal, other)).fold(0.0, f32::max).min(1.0)
        })
    }

    /// Refuses a significance that is out of range.
    pub fn check(&self) -> Result<(), SettingError> {
        let range = 0.0..=Self::MOST_SIGNIFICANT;
        self.iter()
            .try_for_each(|(_, value)| SettingError::check("significance", value, range.clone(), "from 0 to 1e9"))
    }

    #[inline]
    fn weighted_mean(&self, rate: impl Fn(Literal) -> f32) -> f32 {
        let add = |(sum, total), (literal, weight): (Literal, f32)| (sum + weight * rate(literal), total + weight);
        let (sum, total) = self.iter().fold((0.0, 0.0), add);
        if total > 0.0 { sum / total } else { 1.0 }
    }
}

impl PartialEq for View {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.literals().iter().all(|&literal| other.contains(literal))
    }
}

impl Eq for View {}

impl std::fmt::Debug for View {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_map().entries(self.iter().map(|(at, weight)| ((at.predicate, at.value), weight))).finish()
    }
}

impl FromIterator<(Literal, f32)> for View {
    fn from_iter<I: IntoIterator<Item = (Literal, f32)>>(literals: I) -> Self {
        let mut view = Self::new();
        literals.into_iter().for_each(|(literal, significance)| view.insert(literal, significance));
        view
    }
}

/// Equally significant literals.
impl FromIterator<Literal> for View {
    fn from_iter<I: IntoIterator<Item = Literal>>(literals: I) -> Self {
        literals.into_iter().map(|literal| (literal, 1.0)).collect()
    }
}

impl From<View> for Vec<(Literal, f32)> {
    fn from(view: View) -> Self {
        view.iter().collect()
    }
}

impl TryFrom<Vec<(Literal, f32)>> for View {
    type Error = SettingError;

    fn try_from(literals: Vec<(Literal, f32)>) -> Result<Self, SettingError> {
        SettingError::check("literals", literals.len(), ..=Self::CAPACITY, "at most 16 in a view")?;
        let view = Self::from_iter(literals);
        view.check().map(|()| view)
    }
}
