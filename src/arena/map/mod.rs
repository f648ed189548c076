//! The level: a grid of floor, walls and cover, with spawns and items.

mod parse;
mod ray;
mod route;
mod square;

use std::io;
use std::path::Path;
use std::sync::Arc;

use glam::DVec2;

pub use parse::MapError;
pub(crate) use route::{Pathfinder, WalkingDistances};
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
    tiles: Arc<[Tile]>,
    /// For each square, whether it can be walked to from the spawns.
    reachable: Arc<[bool]>,
    spawns: Arc<[DVec2]>,
    items: Arc<[(ItemKind, DVec2)]>,
}

impl Map {
    /// The side of one square, in world units.
    pub const SQUARE: f64 = 64.0;
    /// The most rows, and the most columns.
    const MAX_SIDE: usize = 256;
    /// The radius of the bodies that walk it.
    pub(crate) const BODY_RADIUS: f64 = 16.0;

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

    /// What is at `point`.
    pub fn tile_at(&self, point: DVec2) -> Tile {
        self.tile(Square::at(point))
    }

    /// The centre and content of every square that is not floor.
    pub fn obstacles(&self) -> impl Iterator<Item = (DVec2, Tile)> {
        self.squares().map(|square| (square.centre(), self.tile(square))).filter(|(_, tile)| *tile != Tile::Floor)
    }

    /// The nearest place to `point` at which a body touches no obstacle, if `point` is on the floor.
    pub(crate) fn push_clear(&self, mut point: DVec2) -> DVec2 {
        let own = Square::at(point);
        // Sides come before corners, so that a body slides along a wall without catching on its seams.
        for square in Square::STEPS.map(|step| own.moved(step)).into_iter().filter(|s| self.tile(*s) != Tile::Floor) {
            let corner = square.centre() - Self::SQUARE / 2.0;
            let away = point - point.clamp(corner, corner + Self::SQUARE);
            let outwards = away.try_normalize().unwrap_or((own.centre() - square.centre()).normalize());
            point += outwards * (Self::BODY_RADIUS - away.length()).max(0.0);
        }
        point
    }

    /// `point` if it can be walked to, and otherwise the centre of the nearest square that can.
    pub(crate) fn onto_floor(&self, point: DVec2) -> DVec2 {
        if self.is_reachable(Square::at(point)) {
            return point;
        }
        let nearer = |a: &DVec2, b: &DVec2| a.distance_squared(point).total_cmp(&b.distance_squared(point));
        let nearest_within = |squares: f64| self.floor_within(point, squares * Self::SQUARE).min_by(nearer);
        [2.0, 8.0, 32.0, f64::INFINITY].into_iter().find_map(nearest_within).unwrap_or(point)
    }

    /// The centres within `range` of `point`, of the squares that can be walked to.
    pub(crate) fn floor_within(&self, point: DVec2, range: f64) -> impl Iterator<Item = DVec2> {
        let squares = self.squares_between(Square::at(point - range), Square::at(point + range));
        let centres = squares.filter(|square| self.is_reachable(*square)).map(Square::centre);
        centres.filter(move |centre| centre.distance(point) <= range)
    }

    fn squares(&self) -> impl Iterator<Item = Square> {
        self.squares_between(Square(0, 0), Square(self.columns, self.rows))
    }

    /// The map's part of the rectangle with these corners, row by row.
    fn squares_between(&self, low: Square, high: Square) -> impl Iterator<Item = Square> {
        let columns = low.0.max(0)..=high.0.min(self.columns - 1);
        (low.1.max(0)..=high.1.min(self.rows - 1)).flat_map(move |y| columns.clone().map(move |x| Square(x, y)))
    }

    fn index(&self, Square(x, y): Square) -> Option<usize> {
        ((0..self.columns).contains(&x) && (0..self.rows).contains(&y)).then(|| (y * self.columns + x) as usize)
    }

    fn tile(&self, square: Square) -> Tile {
        self.index(square).map_or(Tile::Wall, |index| self.tiles[index])
    }

    fn is_reachable(&self, square: Square) -> bool {
        self.index(square).is_some_and(|index| self.reachable[index])
    }
}

impl Default for Map {
    /// The built-in `yard`.
    fn default() -> Self {
        Self::built_in("yard").expect("the yard is built in")
    }
}
