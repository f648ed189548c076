//! Places in the grid.

use glam::DVec2;

use super::Map;

/// A column and a row, counted from the bottom left; possibly outside the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Square(pub i32, pub i32);

impl Square {
    /// The steps to the four sides, then to the four corners.
    pub const STEPS: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];

    pub fn at(point: DVec2) -> Self {
        let squares = (point / Map::SQUARE).floor();
        Self(squares.x as i32, squares.y as i32)
    }

    pub fn centre(self) -> DVec2 {
        (DVec2::new(self.0.into(), self.1.into()) + 0.5) * Map::SQUARE
    }

    pub fn moved(self, (x, y): (i32, i32)) -> Self {
        Self(self.0.saturating_add(x), self.1.saturating_add(y))
    }
}
