//! The saved form of a learner: named sections, each with its own version.
//!
//! A section of *memory* holds what was observed, and is migrated when its layout changes. Any other section may be
//! dropped instead: raise its version, and older ones read as absent.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeOwned, Error, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The format version that is written.
pub(crate) const VERSION: u16 = 3;

#[derive(Serialize, Deserialize)]
struct Section {
    name: String,
    version: u16,
    bytes: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct Sections(Vec<Section>);

impl Sections {
    pub fn put(&mut self, name: &str, version: u16, value: &impl Serialize) -> Result<(), String> {
        let bytes = postcard::to_stdvec(value).map_err(|error| format!("section `{name}`: {error}"))?;
        self.0.push(Section { name: name.to_owned(), version, bytes });
        Ok(())
    }

    /// The section, unless it is absent or has another version.
    pub fn get<T: DeserializeOwned>(&self, name: &str, version: u16) -> Result<Option<T>, String> {
        let Some(section) = self.find(name).filter(|section| section.version == version) else { return Ok(None) };
        match postcard::take_from_bytes(&section.bytes) {
            Ok((value, [])) => Ok(Some(value)),
            Ok((_, rest)) => Err(format!("section `{name}` has {} bytes left over", rest.len())),
            Err(error) => Err(format!("section `{name}`: {}", describe(&error))),
        }
    }

    /// The first value in a section, which says whether the rest is worth reading.
    pub fn first<T: DeserializeOwned>(&self, name: &str, version: u16) -> Option<T> {
        let section = self.find(name).filter(|section| section.version == version)?;
        postcard::take_from_bytes(&section.bytes).ok().map(|(value, _)| value)
    }

    /// A section of memory, without which the model cannot be opened.
    pub fn require<T: DeserializeOwned>(&self, name: &str, version: u16) -> Result<T, String> {
        self.get(name, version)?.ok_or_else(|| match self.find(name) {
            Some(found) => format!("section `{name}` has version {}, not {version}; upgrade forecase", found.version),
            None => format!("section `{name}` is missing"),
        })
    }

    fn find(&self, name: &str) -> Option<&Section> {
        self.0.iter().find(|section| section.name == name)
    }
}

/// postcard drops the text of a type's own refusal.
pub(crate) fn describe(error: &postcard::Error) -> String {
    match error {
        postcard::Error::SerdeDeCustom => "its parts are out of range or disagree".into(),
        _ => error.to_string(),
    }
}

/// The version comes first, as a negative `f64`. Version 2 had no number, and began with a positive horizon.
impl Serialize for Sections {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple(2)?;
        tuple.serialize_element(&-f64::from(VERSION))?;
        tuple.serialize_element(&self.0)?;
        tuple.end()
    }
}

/// What a learner was saved as. `V2` is version 2's layout after its first number, the horizon.
pub(crate) enum Saved<V2> {
    Sections(Sections),
    Version2 { horizon: f64, rest: Box<V2> },
}

impl<'de, V2: Deserialize<'de>> Deserialize<'de> for Saved<V2> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(2, SavedVisitor(PhantomData))
    }
}

struct SavedVisitor<V2>(PhantomData<V2>);

impl<'de, V2: Deserialize<'de>> Visitor<'de> for SavedVisitor<V2> {
    type Value = Saved<V2>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a format version and its sections")
    }

    // Version 2's large frame must not stay on the stack while the sections are opened.
    #[inline(never)]
    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Self::Value, A::Error> {
        let missing = || A::Error::custom("the model is truncated");
        let first: f64 = parts.next_element()?.ok_or_else(missing)?;
        if first > 0.0 {
            Ok(Saved::Version2 { horizon: first, rest: parts.next_element()?.ok_or_else(missing)? })
        } else if first == -f64::from(VERSION) {
            Ok(Saved::Sections(Sections(parts.next_element()?.ok_or_else(missing)?)))
        } else {
            Err(A::Error::custom(format_args!("the format version is {}, not {VERSION}; upgrade forecase", -first)))
        }
    }
}
