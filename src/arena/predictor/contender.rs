//! A method of one's own, beside the built-in ones.

use std::fmt;
use std::sync::Arc;

use super::paper::Paper;
use super::{Method, Predictor, Settings};
use crate::SettingError;
use crate::cases::Policy;

type Build = dyn Fn(&Settings) -> Result<Box<dyn Predictor>, SettingError> + Send + Sync;

/// A named way to make a fresh predictor for each match of an experiment. A [`Method`] converts into one.
#[derive(Clone)]
pub struct Contender {
    name: String,
    method: Option<Method>,
    build: Arc<Build>,
}

impl Contender {
    /// A method of your own.
    pub fn new<P: Predictor + 'static>(
        name: &str,
        build: impl Fn(&Settings) -> Result<P, SettingError> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), method: None, build: Arc::new(move |settings| Ok(Box::new(build(settings)?))) }
    }

    /// The paper's method, which keeps its cases by a policy of your own.
    pub fn paper<P: Policy + Send + 'static>(
        name: &str,
        policy: impl Fn(&Settings) -> Result<P, SettingError> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, move |settings| {
            settings.check()?;
            Paper::with_policy(settings, policy(settings)?)
        })
    }

    /// The name in tables.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The built-in method that this is, if it is one.
    pub fn method(&self) -> Option<Method> {
        self.method
    }

    /// A predictor for one match.
    pub fn build(&self, settings: &Settings) -> Result<Box<dyn Predictor>, SettingError> {
        (self.build)(settings)
    }
}

impl From<Method> for Contender {
    fn from(method: Method) -> Self {
        Self {
            name: method.name().into(),
            method: Some(method),
            build: Arc::new(move |settings| method.build(settings)),
        }
    }
}

impl fmt::Debug for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Contender").field(&self.name).finish()
    }
}
