//! Which cell of a line holds which column.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::is_among;
use super::units::split_unit;
use crate::trace::{Column, ReadOptions};

/// Other names for the columns that a trace needs, best first, without spaces or punctuation.
const TIMES: &str = "time timestamp gametime ts t seconds ms frame frameid framenumber tick";
const ENTITIES: &str =
    "entity player playerid playername entityid trackid agent agentid objectid fullname id name sensorid";
/// What stands before and after the letter of an axis in a position's names.
const POSITIONS: [(&str, &str); 7] =
    [("", ""), ("position", ""), ("pos", ""), ("location", ""), ("loc", ""), ("", "position"), ("", "pos")];
/// `NAME_x` is no entity's position if the name ends in one of these words.
const VECTORS: &[&str] =
    &["vel", "velocity", "speed", "acc", "accel", "acceleration", "rot", "rotation", "dir", "direction", "scale"];

/// The cells that make one row.
pub(super) struct Layout {
    /// The entity, where no cell names it.
    pub entity: String,
    places: [Option<usize>; Column::ALL.len()],
    /// A column that two cells claim, and the second of them.
    pub repeated: Option<(Column, usize)>,
}

/// A cell's place, and its name in the header.
type Named<'a> = (usize, &'a str);

impl Layout {
    /// The layout of a line under the header `names`; or several, for a wide table.
    pub fn all(names: &[String], options: &ReadOptions) -> Vec<Self> {
        let names: Vec<Named> = names.iter().map(String::as_str).enumerate().collect();
        let mut long = Self::empty("player");
        for column in Column::ALL {
            let Some(given) = options.header(column) else { continue };
            let lower = given.to_lowercase();
            let is_found = long.claim(column, &names, |name| name.to_lowercase() == lower);
            if !is_found {
                long.places[column as usize] = position(given).filter(|&place| place < names.len());
            }
        }
        // The caller has given some names another meaning.
        let free: Vec<Named> = names.into_iter().filter(|(place, _)| !long.places.contains(&Some(*place))).collect();
        long.claim_usual(&free, Column::ALL.into_iter().filter(|&column| options.header(column).is_none()));

        let may_be_wide = long.place(Column::X).is_none() && long.place(Column::Entity).is_none();
        let wide = if may_be_wide { long.wide(&free, options) } else { Vec::new() };
        if wide.is_empty() { vec![long] } else { wide }
    }

    pub fn place(&self, column: Column) -> Option<usize> {
        self.places[column as usize]
    }

    fn empty(entity: &str) -> Self {
        Self { entity: entity.to_owned(), places: Default::default(), repeated: None }
    }

    /// A layout for each `NAME` that has a position in `NAME_x` and `NAME_y`. All share the time and the match.
    fn wide(&self, names: &[Named], options: &ReadOptions) -> Vec<Self> {
        const JOINTS: [char; 3] = ['_', '.', ' '];
        let own_columns =
            || Column::ALL.into_iter().filter(|it| ![Column::Match, Column::Time, Column::Entity].contains(it));
        let mut entities: IndexMap<&str, Vec<Named>, FxBuildHasher> = IndexMap::default();
        for &(place, name) in names {
            let entity = own_columns().find_map(|column| {
                let (entity, last) = split_unit(name, column).0.rsplit_once(JOINTS)?;
                last.eq_ignore_ascii_case(column.name()).then_some(entity)
            });
            let is_vector = |entity: &str| entity.rsplit(JOINTS).next().is_some_and(|last| is_among(last, VECTORS));
            if let Some(entity) = entity.filter(|entity| !entity.is_empty() && !is_vector(entity)) {
                entities.entry(entity).or_default().push((place, &name[entity.len() + 1..]));
            }
        }
        let layouts = entities.iter().map(|(entity, names)| {
            let mut layout = Self { repeated: self.repeated, ..Self::empty(entity) };
            for shared in [Column::Match, Column::Time] {
                layout.places[shared as usize] = self.place(shared);
            }
            layout.claim_usual(names, own_columns().filter(|&column| options.header(column).is_none()));
            layout
        });
        layouts.filter(|layout| layout.place(Column::X).is_some()).collect()
    }

    /// Finds `columns` under their own names, or else under the usual ones.
    fn claim_usual(&mut self, names: &[Named], columns: impl Iterator<Item = Column>) {
        let has_x = |(before, after): &(&str, &str)| {
            let x = format!("{before}x{after}");
            names.iter().any(|(_, name)| is_spelling(split_unit(name, Column::X).0, &x))
        };
        let is_x_given = self.place(Column::X).is_some();
        let (before, after) = POSITIONS.into_iter().find(has_x).filter(|_| !is_x_given).unwrap_or_default();
        for column in columns {
            let axis = format!("{before}{column}{after}");
            let usual = match column {
                Column::Time => TIMES,
                Column::Entity => ENTITIES,
                Column::X | Column::Y | Column::Z => &axis,
                Column::Armor => "armor armour",
                _ => column.name(),
            };
            usual.split(' ').any(|usual| self.claim(column, names, |name| is_spelling(name, usual)));
        }
    }

    /// Gives `column` the cell whose name is wanted as it is, or else without its unit. False if there is none.
    fn claim(&mut self, column: Column, names: &[Named], is_wanted: impl Fn(&str) -> bool) -> bool {
        let is_exact = names.iter().any(|(_, name)| is_wanted(name));
        let found =
            names.iter().filter(|(_, name)| is_wanted(if is_exact { name } else { split_unit(name, column).0 }));
        let mut found = found.map(|(place, _)| *place);
        self.places[column as usize] = found.next();
        self.repeated = self.repeated.or(found.next().map(|second| (column, second)));
        self.place(column).is_some()
    }
}

/// The place that a column's number names. Numbers count from 1.
pub(super) fn position(number: &str) -> Option<usize> {
    number.parse::<usize>().ok()?.checked_sub(1)
}

/// Whether `name` is `plain` but for case and the marks between words.
fn is_spelling(name: &str, plain: &str) -> bool {
    const MARKS: [char; 4] = ['_', '.', '-', ' '];
    let letters = name.chars().filter(|letter| !MARKS.contains(letter)).map(|letter| letter.to_ascii_lowercase());
    !name.starts_with(MARKS) && !name.ends_with(MARKS) && letters.eq(plain.chars())
}
