//! Maps from text.

use std::str::FromStr;
use std::sync::Arc;

use super::{Map, Square, Tile, WalkingDistances};
use crate::arena::{ItemKind, Weapon};

/// Why a text is not a map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
#[non_exhaustive]
pub struct MapError {
    /// The line to change, counted from 1.
    pub line: usize,
    /// What is wrong with it.
    pub problem: String,
}

/// One row of squares, and where it stands in the text.
struct Row<'a> {
    line: usize,
    indent: usize,
    symbols: &'a str,
}

impl Row<'_> {
    fn error(&self, problem: String) -> MapError {
        MapError { line: self.line, problem }
    }

    fn column(&self, x: usize) -> usize {
        self.indent + x + 1
    }
}

impl FromStr for Map {
    type Err = MapError;

    fn from_str(text: &str) -> Result<Self, MapError> {
        let rows = rows_of(text)?;
        let (width, height) = (rows[0].symbols.len(), rows.len());
        let (mut tiles, mut spawns, mut items) = (vec![Tile::Floor; width * height], Vec::new(), Vec::new());
        let mut must_reach = Vec::new();
        for (row, y) in rows.iter().zip((0..height).rev()) {
            for (x, symbol) in row.symbols.chars().enumerate() {
                let centre = Square(x as i32, y as i32).centre();
                match symbol {
                    '#' => tiles[y * width + x] = Tile::Wall,
                    '=' => tiles[y * width + x] = Tile::Cover,
                    'S' | 's' => spawns.push(centre),
                    _ => items.extend(item_of(symbol).map(|kind| (kind, centre))),
                }
                if symbol.is_ascii_alphabetic() {
                    must_reach.push((row, x, symbol, centre));
                }
            }
        }
        if spawns.len() < 2 {
            let found = spawns.len();
            return Err(rows[height - 1].error(format!("the map ends with {found} of the 2 spawns (`S`) it needs")));
        }
        // Until the floor has been walked, any of it may be in reach.
        let reachable: Arc<[bool]> = tiles.iter().map(|&tile| tile == Tile::Floor).collect();
        let (columns, tiles, spawns, items) = (width as i32, tiles.into(), spawns.into(), items.into());
        let map = Map { columns, rows: height as i32, tiles, reachable, spawns, items };
        let mut distances = WalkingDistances::from(&map, map.spawns[0]);
        if let Some((row, x, symbol, _)) = must_reach.iter().find(|place| distances.to(place.3).is_none()) {
            let column = row.column(*x);
            return Err(row.error(format!("the `{symbol}` in column {column} is walled off from the first spawn")));
        }
        Ok(Map { reachable: map.squares().map(|square| distances.to(square.centre()).is_some()).collect(), ..map })
    }
}

fn item_of(symbol: char) -> Option<ItemKind> {
    match symbol.to_ascii_uppercase() {
        'H' => Some(ItemKind::Health),
        'A' => Some(ItemKind::Armor),
        'R' => Some(ItemKind::Weapon(Weapon::Rocket)),
        'G' => Some(ItemKind::Weapon(Weapon::Railgun)),
        _ => None,
    }
}

/// The rows of a rectangle of known symbols; at least one.
fn rows_of(text: &str) -> Result<Vec<Row<'_>>, MapError> {
    let mut rows: Vec<Row> = Vec::new();
    for (line, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let drawn = text.split(';').next().unwrap_or_default();
        let row = Row { line, indent: drawn.chars().take_while(|c| c.is_whitespace()).count(), symbols: drawn.trim() };
        let is_known = |symbol: char| "#=. Ss".contains(symbol) || item_of(symbol).is_some();
        if let Some((x, symbol)) = row.symbols.chars().enumerate().find(|(_, symbol)| !is_known(*symbol)) {
            return Err(row.error(format!(
                "{symbol:?} in column {} is not one of `# = . S H A R G`; a comment starts with `;`",
                row.column(x)
            )));
        }
        let width = row.symbols.len();
        if width == 0 {
            continue;
        } else if width > Map::MAX_SIDE || rows.len() == Map::MAX_SIDE {
            return Err(row.error(format!("a map has at most {0} rows of {0} squares", Map::MAX_SIDE)));
        } else if let Some(first) = rows.first().filter(|first| first.symbols.len() != width) {
            let (first_line, first_width) = (first.line, first.symbols.len());
            return Err(row.error(format!("this row has {width} squares, but line {first_line} has {first_width}")));
        }
        rows.push(row);
    }
    if rows.is_empty() { Err(MapError { line: 1, problem: "the map has no rows".into() }) } else { Ok(rows) }
}
