//! Literals by name.

use serde::{Deserialize, Serialize};

use super::{Literal, View};
use crate::{Label, LabelError, Labels, SettingError};

/// Numbers literals that are written `predicate(value)`, `predicate = value` or just `predicate`.
///
/// Case matters; spaces around the parts do not. Only a new word allocates.
///
/// ```
/// use forecase::cases::Vocabulary;
///
/// let mut words = Vocabulary::default();
/// let view = words.view(["opponent(close)", "shooting"])?;
/// assert!(view.contains(words.literal("opponent = close")?));
/// assert_eq!(words.name(view.literals()[1]), "shooting");
/// # Ok::<(), forecase::SettingError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vocabulary(Labels);

impl Vocabulary {
    /// The literal written as `text`.
    pub fn literal(&mut self, text: &str) -> Result<Literal, SettingError> {
        let (predicate, value) = split(text).ok_or_else(|| malformed(text))?;
        self.intern(predicate, value).map_err(|error| refusal(text, &error))
    }

    /// The literal written as `text`, if it is well formed and its words are known.
    pub(crate) fn get(&self, text: &str) -> Option<Literal> {
        let (predicate, value) = split(text)?;
        Some(Literal::new(self.0.get(predicate)?.0, self.0.get(value)?.0))
    }

    /// Says whether all of `texts` would be accepted, and changes nothing.
    pub(crate) fn check<'a>(&self, texts: impl Iterator<Item = &'a str> + Clone) -> Result<(), SettingError> {
        texts.clone().try_for_each(|text| split(text).map(drop).ok_or_else(|| malformed(text)))?;
        let words = texts.clone().filter_map(split).flat_map(<[&str; 2]>::from);
        let longest = || texts.max_by_key(|text| text.len()).unwrap_or_default();
        self.0.has_room_for(words).map_err(|error| refusal(longest(), &error))
    }

    /// A view of up to 16 equally significant literals.
    pub fn view(&mut self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Result<View, SettingError> {
        let mut view = View::new();
        for text in texts {
            let literal = self.literal(text.as_ref())?;
            view.insert(literal, 1.0);
            if !view.contains(literal) {
                return Err(SettingError::new("literal", text.as_ref(), "one of at most 16 in a view"));
            }
        }
        Ok(view)
    }

    /// How `literal` is written.
    pub fn name(&self, literal: Literal) -> String {
        match [literal.predicate, literal.value].map(|word| self.0.name(Label(word))) {
            [predicate, ""] => predicate.to_owned(),
            [predicate, value] => format!("{predicate}({value})"),
        }
    }

    fn intern(&mut self, predicate: &str, value: &str) -> Result<Literal, LabelError> {
        if let (Some(predicate), Some(value)) = (self.0.get(predicate), self.0.get(value)) {
            return Ok(Literal::new(predicate.0, value.0));
        }
        self.0.has_room_for([predicate, value])?;
        Ok(Literal::new(self.0.intern(predicate)?.0, self.0.intern(value)?.0))
    }
}

/// The literals of a text that joins them with `;`.
pub(crate) fn split_literals(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(';').filter(|literal| !literal.trim().is_empty())
}

fn refusal(text: &str, error: &LabelError) -> SettingError {
    let expected = match error {
        LabelError::TooMany => "made of at most 4,096 different words in all, so leave out counters and ids",
        LabelError::TooLong(_) => "made of words of at most 256 bytes",
    };
    SettingError::new("literal", text, expected)
}

/// A literal's predicate and value. A bare predicate has an empty value.
fn split(text: &str) -> Option<(&str, &str)> {
    let parts = match text.split_once('(') {
        Some((predicate, rest)) => rest.trim_end().strip_suffix(')').map(|value| (predicate, value)),
        None => Some(text.split_once('=').unwrap_or((text, ""))),
    };
    parts
        .map(|(predicate, value)| (predicate.trim(), value.trim()))
        .filter(|(predicate, _)| !predicate.is_empty() && !predicate.contains(')'))
}

fn malformed(text: &str) -> SettingError {
    SettingError::new("literal", text, "written `name(value)`, `name = value` or `name`")
}
