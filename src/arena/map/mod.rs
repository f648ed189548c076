//! The level: a grid of floor, walls and cover, with spawns and items.

mod parse;
mod ray;
mod route;
mod square;

use std::io;
use std::path::Path;

use glam::DVec2;

pub use parse::MapError;
pub use route::Navigator;
pub(crate) use route::WalkingDistances;
use square::Square;

use super::ItemKind;
use crate::trace::read_text;

const BUILT_IN: [(&str, &str); 3] = [
    ("yard", include_str!("built_in/yard.txt")),
    ("rooms", include_str!("built_in/rooms.txt")),
    ("open", include_str!("built_in/open.txt")),
];

/// What fills one square of a [`Map`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// Open ground.
    Floor,
    /// Stops bodies, shots and sight.
    Wall,
    /// Stops bodies. Shots and sight pass over it, and so over anyone who ducks behind it.
    Cover,
}

/// A level, drawn as text with one character for each square.
///
/// `#` is a wall, `=` low cover, `.` floor and `S` a spawn. The items are `H` health, `A` armor, `R` a rocket
/// launcher and `G` a railgun. `;` starts a comment. The last row is at y = 0, and everything outside is wall.
///
/// ```
/// use forecase::arena::Map;
///
/// let map: Map = "S.#.S\n..R..".parse()?;
/// assert!(!map.in_sight(map.spawns()[0], map.spawns()[1]));
/// # Ok::<(), forecase::arena::MapError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    columns: i32,
    rows: i32,
    tiles: Vec<Tile>,
    spawns: Vec<DVec2>,
    items: Vec<(ItemKind, DVec2)>,
    /// The centres of the squares that can be walked to from the spawns.
    floor: Vec<DVec2>,
}

impl Map {
    /// The side of one square, in world units.
    pub const SQUARE: f64 = 64.0;
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 256;

    /// The names that [`Map::built_in`] knows.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// The built-in map `yard`, `rooms` or `open`.
    pub fn built_in(name: &str) -> Option<Self> {
        let (_, text) = BUILT_IN.iter().find(|(known, _)| *known == name)?;
        Some(text.parse().expect("the built-in maps are well formed"))
    }

    /// Reads a map file. An error names the file, and the line at fault.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let malformed =
            |error| io::Error::new(io::ErrorKind::InvalidData, format!("{}, {error}", path.as_ref().display()));
        read_text(&path)?.parse::<Self>().map_err(malformed)
    }

    /// Width and height, in world units.
    pub fn size(&self) -> DVec2 {
        DVec2::new(self.columns.into(), self.rows.into()) * Self::SQUARE
    }

    /// Where fighters enter; at least two places.
    pub fn spawns(&self) -> &[DVec2] {
        &self.spawns
    }

    /// Where each item appears.
    pub fn items(&self) -> &[(ItemKind, DVec2)] {
        &self.items
    }

    /// The centre of every square that a fighter can walk to.
    pub fn floor(&self) -> &[DVec2] {
        &self.floor
    }

    /// What is at `point`.
    pub fn tile_at(&self, point: DVec2) -> Tile {
        self.tile(Square::at(point))
    }

    /// The centre and content of every square that is not floor.
    pub fn obstacles(&self) -> impl Iterator<Item = (DVec2, Tile)> {
        self.squares().map(|square| (square.centre(), self.tile(square))).filter(|(_, tile)| *tile != Tile::Floor)
    }

    /// The nearest place to `point` at which a body of `radius` touches no obstacle, if `point` is on the floor.
    pub(crate) fn push_clear(&self, mut point: DVec2, radius: f64) -> DVec2 {
        let own = Square::at(point);
        // Sides come before corners, so that a body slides along a wall without catching on its seams.
        for square in Square::STEPS.map(|step| own.moved(step)).into_iter().filter(|s| self.tile(*s) != Tile::Floor) {
            let corner = square.centre() - Self::SQUARE / 2.0;
            let away = point - point.clamp(corner, corner + Self::SQUARE);
            let outwards = away.try_normalize().unwrap_or((own.centre() - square.centre()).normalize());
            point += outwards * (radius - away.length()).max(0.0);
        }
        point
    }

    /// `point` if it is on the floor, and otherwise the centre of the nearest square that is.
    pub(crate) fn onto_floor(&self, point: DVec2) -> DVec2 {
        if self.tile_at(point) == Tile::Floor {
            return point;
        }
        let nearer = |a: &DVec2, b: &DVec2| a.distance_squared(point).total_cmp(&b.distance_squared(point));
        self.floor.iter().copied().min_by(nearer).unwrap_or(point)
    }

    fn squares(&self) -> impl Iterator<Item = Square> {
        (0..self.rows).flat_map(|y| (0..self.columns).map(move |x| Square(x, y)))
    }

    fn tile(&self, Square(x, y): Square) -> Tile {
        let inside = (0..self.columns).contains(&x) && (0..self.rows).contains(&y);
        if inside { self.tiles[(y * self.columns + x) as usize] } else { Tile::Wall }
    }
}

impl Default for Map {
    /// The built-in `yard`.
    fn default() -> Self {
        Self::built_in("yard").expect("the yard is built in")
    }
}
