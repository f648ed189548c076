//! Importance that depends on the query.

use serde::{Deserialize, Serialize};

use super::{Literal, View};
use crate::SettingError;

/// Rules that make a literal matter more or less, according to what else the query holds.
///
/// ```
/// use forecase::cases::{Importance, Vocabulary};
///
/// let mut words = Vocabulary::default();
/// let mut importance = Importance::default();
/// // A pistol lying near matters to the unarmed.
/// importance.add(words.literal("holding(nothing)")?, words.literal("nearest_weapon(pistol)")?, 3.0)?;
///
/// let query = words.view(["holding(nothing)", "nearest_weapon(pistol)"])?;
/// let stored = words.view(["nearest_weapon(pistol)"])?;
/// assert_eq!(query.similarity(&stored), 0.5);
/// assert_eq!(importance.weigh(&query).similarity(&stored), 0.75);
/// # Ok::<(), forecase::SettingError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Rule>", into = "Vec<Rule>")]
pub struct Importance(Vec<Rule>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Rule {
    context: Literal,
    literal: Literal,
    factor: f32,
}

impl Importance {
    /// When a query holds `context`, multiplies the significance of its `literal` by `factor`, from 0 to 1,000.
    ///
    /// The two may be the same literal, for a rule that always applies.
    pub fn add(&mut self, context: Literal, literal: Literal, factor: f32) -> Result<(), SettingError> {
        SettingError::check("factor", factor, 0.0..=1000.0, "from 0 to 1,000")?;
        self.0.push(Rule { context, literal, factor });
        Ok(())
    }

    /// The query, with every rule applied.
    pub fn weigh(&self, query: &View) -> View {
        if self.0.is_empty() {
            return *query;
        }
        let weighed = query.iter().map(|(literal, significance)| {
            let rules = self.0.iter().filter(|rule| rule.literal == literal && query.contains(rule.context));
            (literal, rules.fold(significance, |weight, rule| (weight * rule.factor).min(View::MOST_SIGNIFICANT)))
        });
        weighed.collect()
    }
}

impl From<Importance> for Vec<Rule> {
    fn from(importance: Importance) -> Self {
        importance.0
    }
}

impl TryFrom<Vec<Rule>> for Importance {
    type Error = SettingError;

    fn try_from(rules: Vec<Rule>) -> Result<Self, SettingError> {
        let mut importance = Self::default();
        rules.iter().try_for_each(|rule| importance.add(rule.context, rule.literal, rule.factor))?;
        Ok(importance)
    }
}
