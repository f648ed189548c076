//! The lists in an experiment, where one value is a list and an empty list means "as before".

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer};

/// Reads a list, or a lone value as a list of one.
pub(super) fn one_or_many<'de, D: Deserializer<'de>, T: DeserializeOwned>(deserializer: D) -> Result<Vec<T>, D::Error> {
    let values = match toml::Value::deserialize(deserializer)? {
        toml::Value::Array(values) => values,
        value => vec![value],
    };
    values.into_iter().map(|value| T::deserialize(value).map_err(|error| de::Error::custom(error.message()))).collect()
}

pub(super) fn or<T>(list: Vec<T>, otherwise: Vec<T>) -> Vec<T> {
    if list.is_empty() { otherwise } else { list }
}
