//! The players whom the agents of an experiment observe.

use std::fmt;
use std::sync::Arc;

use crate::SettingError;
use crate::arena::{Player, Scripted, Style, Temperament};

type Build = dyn Fn(&Temperament, u64) -> Result<Box<dyn Player>, SettingError> + Send + Sync;

/// A named way to make a fresh observed player for each match. A [`Style`] converts into one.
#[derive(Clone)]
pub struct Opponent {
    name: String,
    style: Option<Style>,
    build: Arc<Build>,
}

impl Opponent {
    /// A player of your own, made from the match's seed.
    pub fn new<P: Player + 'static>(name: &str, build: impl Fn(u64) -> P + Send + Sync + 'static) -> Self {
        Self { name: name.into(), style: None, build: Arc::new(move |_, seed| Ok(Box::new(build(seed)))) }
    }

    /// The name in tables.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A player for one match. Only scripted players use the temperament.
    pub fn build(&self, temperament: &Temperament, seed: u64) -> Result<Box<dyn Player>, SettingError> {
        (self.build)(temperament, seed)
    }

    pub(super) fn switches(&self) -> bool {
        self.style == Some(Style::Switcher)
    }
}

impl From<Style> for Opponent {
    fn from(style: Style) -> Self {
        let build: Arc<Build> =
            Arc::new(move |temperament, seed| Ok(Box::new(Scripted::new(style, temperament, seed)?)));
        Self { name: style.name().into(), style: Some(style), build }
    }
}

impl fmt::Debug for Opponent {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Opponent").field(&self.name).finish()
    }
}
