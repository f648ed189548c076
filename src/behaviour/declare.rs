//! Declaring behaviours by their goals.

use serde::{Deserialize, Serialize};

use crate::SettingError;

/// A behaviour, declared by the literals that all hold when it is complete.
///
/// ```
/// use forecase::behaviour::Behaviour;
///
/// let charge = Behaviour::new("charge", ["opponent(close)", "shooting"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Behaviour {
    /// What to call it.
    pub name: String,
    /// From 1 to 16 literals, written as a [`Vocabulary`](crate::cases::Vocabulary) reads them.
    pub goal: Vec<String>,
}

impl Behaviour {
    /// A behaviour that is complete when every literal of `goal` holds.
    pub fn new(name: impl Into<String>, goal: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { name: name.into(), goal: goal.into_iter().map(Into::into).collect() }
    }

    /// Reads the `[[behaviour]]` tables of a TOML document.
    ///
    /// ```
    /// use forecase::behaviour::Behaviour;
    ///
    /// let text = r#"
    ///     [[behaviour]]
    ///     name = "charge"
    ///     goal = ["opponent(close)", "shooting"]
    /// "#;
    /// assert_eq!(Behaviour::from_toml(text)?, [Behaviour::new("charge", ["opponent(close)", "shooting"])]);
    /// # Ok::<(), forecase::behaviour::BehaviourError>(())
    /// ```
    #[cfg(feature = "toml")]
    pub fn from_toml(text: &str) -> Result<Vec<Self>, BehaviourError> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Document {
            #[serde(alias = "behavior")]
            behaviour: Vec<Behaviour>,
        }
        let document: Document = toml::from_str(text).map_err(|error| BehaviourError::Toml(error.to_string()))?;
        Ok(document.behaviour)
    }
}

/// Why behaviours could not be declared.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BehaviourError {
    /// A name or a goal cannot be used.
    #[error("behaviour `{name}`: {cause}")]
    Invalid {
        /// The behaviour.
        name: String,
        /// What is wrong with it.
        cause: SettingError,
    },
    /// Two behaviours have the same goal.
    #[error("behaviours `{0}` and `{1}` have the same goal, so they cannot be told apart")]
    SameGoal(String, String),
    /// One name has two goals.
    #[error("behaviour `{0}` is declared twice, with different goals")]
    SameName(String),
    /// Two recognisers have too many literals between them.
    #[error("the behaviours cannot be merged: {0}")]
    Merge(SettingError),
    /// The document is not a list of behaviours. The message gives the line and column.
    #[error("{0}")]
    Toml(String),
}
