//! Lists of settings, and every combination of them.

use serde::{Deserialize, Deserializer, de};

use super::Cell;
use super::lists::{one_or_many, or};
use crate::SettingError;
use crate::arena::{Contender, Settings};
use crate::cases::Eviction;

macro_rules! sweep {
    ($($name:ident: $type:ty;)*) => {
        /// Values to try for each of the [`Settings`]. An empty list leaves a setting as it is.
        ///
        /// ```
        /// use forecase::arena::Settings;
        /// use forecase::eval::Sweep;
        ///
        /// let sweep = Sweep { capacity: vec![256, 1024], k: vec![1, 8, 24], ..Sweep::default() };
        /// assert_eq!(sweep.settings(Settings::default())?.len(), 6);
        /// # Ok::<(), forecase::SettingError>(())
        /// ```
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Sweep {
            $(#[doc = concat!("Values of [`Settings::", stringify!($name), "`].")] pub $name: Vec<$type>,)*
        }

        impl Sweep {
            /// Every combination, applied to `base`. Later settings vary fastest.
            pub fn settings(&self, base: Settings) -> Result<Vec<Settings>, SettingError> {
                let count = [$(self.$name.len().max(1)),*].into_iter().fold(1, usize::saturating_mul);
                SettingError::check("sweep", count, ..=MOST_COMBINATIONS, "at most 10,000 combinations")?;
                let mut all = vec![base];
                $(if !self.$name.is_empty() {
                    let vary = |base| self.$name.iter().map(move |&value| Settings { $name: value.into(), ..base });
                    all = all.into_iter().flat_map(vary).collect();
                })*
                all.iter().try_for_each(Settings::check)?;
                Ok(all)
            }

            /// The cells that tell `settings` from the other combinations, to start a row of a table.
            pub(super) fn cells(&self, settings: &Settings) -> Vec<(&'static str, Cell)> {
                let cells = [$((self.$name.len(), stringify!($name), Option::<$type>::from(settings.$name).map(cell))),*];
                cells.into_iter().filter(|cell| cell.0 > 1).map(|(_, name, cell)| (name, cell.into())).collect()
            }

            /// This sweep, with the lists that it leaves empty taken from `other`.
            #[must_use]
            pub fn or(self, other: Self) -> Self {
                Self { $($name: or(self.$name, other.$name),)* }
            }
        }

        impl<'de> Deserialize<'de> for Sweep {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                // Each list is checked as it is read, so that an error falls on its line.
                mod list {
                    use super::*;
                    $(
                        #[allow(non_camel_case_types)]
                        #[derive(Default)]
                        pub struct $name(pub Vec<$type>);

                        impl<'de> Deserialize<'de> for $name {
                            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                                let alone = Sweep { $name: one_or_many(deserializer)?, ..Sweep::default() };
                                alone.settings(Settings::default()).map_err(de::Error::custom)?;
                                Ok(Self(alone.$name))
                            }
                        }
                    )*
                }

                #[derive(Default, Deserialize)]
                #[serde(default, deny_unknown_fields, expecting = "a table of settings")]
                struct Lists {
                    $($name: list::$name,)*
                }
                Lists::deserialize(deserializer).map(|lists| Self { $($name: lists.$name.0,)* })
            }
        }
    };
}

/// More than anyone would wait for, and few enough to hold.
const MOST_COMBINATIONS: usize = 10_000;

sweep! {
    horizon: f64;
    capacity: usize;
    k: usize;
    eviction: Eviction;
    alpha: f32;
    beta: f32;
    delta: f32;
    views: bool;
}

/// Each of `all`, less the settings that `contender` ignores, once.
pub(super) fn distinct(contender: &Contender, all: &[Settings]) -> Vec<Settings> {
    let mut distinct = Vec::new();
    for settings in all.iter().map(|&all| contender.method().map_or(all, |method| method.used(all))) {
        if !distinct.contains(&settings) {
            distinct.push(settings);
        }
    }
    distinct
}

/// A setting as a file would spell it.
fn cell(value: impl std::fmt::Debug) -> Cell {
    let text = format!("{value:?}").to_lowercase();
    text.parse().map_or(Cell::Text(text), Cell::Exact)
}
