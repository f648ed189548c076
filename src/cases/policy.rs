//! What makes a case worth keeping.

use serde::{Deserialize, Serialize};

use crate::SettingError;

/// What a [`Policy`] knows of a case that may have to go. Times are in units of the caller's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Candidate {
    /// Time since the case was learned.
    pub age: f32,
    /// Time since it last served a prediction, or since it was learned.
    pub idle: f32,
    /// Predictions that it has served.
    pub uses: u32,
    /// How much larger the misses of those predictions would have been without it, in all. It may be negative.
    pub credit: f32,
    /// How far it is from the newcomer.
    pub distance: f32,
}

/// Decides which cases a library keeps. [`Maintenance`] is the paper's policy.
///
/// ```
/// use forecase::cases::{Candidate, Library, LibraryConfig, Policy};
///
/// struct LeastRecentlyUsed;
///
/// impl Policy for LeastRecentlyUsed {
///     fn metric(&self, case: &Candidate) -> f32 {
///         -case.idle
///     }
///     fn threshold(&self) -> f32 {
///         -60.0
///     }
/// }
///
/// let library = Library::<2, (), f32, _>::new(LibraryConfig::default(), LeastRecentlyUsed)?;
/// # Ok::<(), forecase::SettingError>(())
/// ```
pub trait Policy {
    /// The paper's `M`: the worth of keeping a case. The lowest goes first.
    fn metric(&self, case: &Candidate) -> f32;

    /// The paper's `r`: a newcomer that is not novel replaces its nearest case if that case's `M` is below this.
    fn threshold(&self) -> f32;

    /// How a full library makes room.
    fn eviction(&self) -> Eviction {
        Eviction::Metric
    }

    /// Refuses settings that are out of range.
    fn check(&self) -> Result<(), SettingError> {
        Ok(())
    }
}

/// Which case a full library gives up for a novel one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Eviction {
    /// The lowest `M` among the newcomer's neighbours and a few cases from a rotating cursor.
    #[default]
    Metric,
    /// The oldest case in the library.
    Oldest,
    /// Any case, drawn with the library's seed.
    Random,
}

/// How use counts towards `M`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Usefulness {
    /// `uses ÷ (age + 1)`, which protects the cases that are retrieved most.
    UsesPerAge,
    /// `age ÷ max(uses, 1)`, as the paper prints it. It protects the least used cases.
    AgePerUse,
    /// `credit ÷ (age + 30)`, which protects the cases without which predictions would have missed by more.
    #[default]
    Credit,
}

/// Added to a case's age, so that its first few credits, which are mostly luck, do not decide its fate.
const CREDIT_AGE: f32 = 30.0;

impl Usefulness {
    /// The usefulness of `case`.
    #[inline]
    fn of(self, case: &Candidate) -> f32 {
        match self {
            Self::UsesPerAge => case.uses as f32 / (case.age + 1.0),
            Self::AgePerUse => case.age / case.uses.max(1) as f32,
            Self::Credit => case.credit / (case.age + CREDIT_AGE),
        }
    }
}

/// The paper's policy: `M = −α·age + β·distance + δ·usefulness`, and replacement when `M < r`.
///
/// The defaults suit a clock in seconds and misses of about 1 or less: a case with no credit gives way to its duplicate
/// after about ten seconds, and one that has misled sooner.
///
/// ```
/// use forecase::cases::{Admission, Library, LibraryConfig, Maintenance};
///
/// let mut library = Library::<1, (), _>::new(LibraryConfig::default(), Maintenance::default())?;
/// let mut learn = |now, action| library.learn(now, &[0.0], &[1.0], (), action);
/// assert!(matches!(learn(0.0, "duck")?, Admission::Added { .. }));
/// assert!(matches!(learn(5.0, "jump")?, Admission::Discarded { .. }));
/// assert!(matches!(learn(15.0, "jump")?, Admission::Replaced { .. }));
/// # Ok::<(), forecase::SettingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Maintenance {
    /// Worth lost per unit of age; 0 to 1e9. More follows a changing player sooner, and forgets rare habits.
    pub alpha: f32,
    /// Worth per unit of distance from the newcomer; 0 to 1e9. More keeps the library varied.
    pub beta: f32,
    /// Worth per unit of usefulness; 0 to 1e9.
    pub delta: f32,
    /// The paper's `r`. Minus infinity never replaces, and infinity always does.
    pub threshold: f32,
    /// The formula for usefulness.
    pub usefulness: Usefulness,
    /// How a full library makes room.
    pub eviction: Eviction,
}

impl Default for Maintenance {
    fn default() -> Self {
        Self {
            alpha: 0.01,
            beta: 1.0,
            delta: 10.0,
            threshold: -0.1,
            usefulness: Usefulness::default(),
            eviction: Eviction::default(),
        }
    }
}

impl Policy for Maintenance {
    #[inline]
    fn metric(&self, case: &Candidate) -> f32 {
        -self.alpha * case.age + self.beta * case.distance + self.delta * self.usefulness.of(case)
    }

    #[inline]
    fn threshold(&self) -> f32 {
        self.threshold
    }

    #[inline]
    fn eviction(&self) -> Eviction {
        self.eviction
    }

    fn check(&self) -> Result<(), SettingError> {
        for (name, weight) in [("alpha", self.alpha), ("beta", self.beta), ("delta", self.delta)] {
            SettingError::check(name, weight, 0.0..=1e9, "from 0 to 1e9")?;
        }
        SettingError::check("threshold", self.threshold, f32::NEG_INFINITY..=f32::INFINITY, "a number")
    }
}
