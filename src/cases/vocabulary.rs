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
        let (predicate, value) = split(text)?;
        self.intern(predicate, value).map_err(|error| {
            let expected = match error {
                LabelError::TooMany => "made of at most 4,096 different words in all, so leave out counters and ids",
                LabelError::TooLong(_) => "made of words of at most 256 bytes",
            };
            SettingError::new("literal", text, expected)
        })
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

/// A literal's predicate and value. A bare predicate has an empty value.
fn split(text: &str) -> Result<(&str, &str), SettingError> {
    let parts = match text.split_once('(') {
        Some((predicate, rest)) => rest.trim_end().strip_suffix(')').map(|value| (predicate, value)),
        None => Some(text.split_once('=').unwrap_or((text, ""))),
    };
    parts
        .map(|(predicate, value)| (predicate.trim(), value.trim()))
        .filter(|(predicate, _)| !predicate.is_empty() && !predicate.contains(')'))
        .ok_or_else(|| SettingError::new("literal", text, "written `name(value)`, `name = value` or `name`"))
}
