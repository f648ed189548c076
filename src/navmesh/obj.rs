//! Reading a navmesh from Wavefront OBJ text.

use super::{Navmesh, NavmeshData, NavmeshError};
use crate::Up;

/// The statements that say nothing about the ground.
const IGNORED: [&str; 13] = ["vt", "vn", "vp", "p", "g", "o", "s", "mg", "usemtl", "mtllib", "usemap", "maplib", "lod"];

impl Navmesh {
    /// Reads Wavefront OBJ: each `f` is a convex polygon, and each `l` a one-way link from each point to the next.
    pub fn from_obj(text: &str, up: Up) -> Result<Self, NavmeshError> {
        let mut obj = Obj { data: NavmeshData { up, ..NavmeshData::default() }, ..Obj::default() };
        let mut words = Vec::new();
        let lines = text.trim_start_matches('\u{feff}').lines();
        for (line, text) in (1..).zip(lines.flat_map(|line| line.trim_end_matches('\r').split('\r')).chain([""])) {
            let text = text.split_once('#').map_or(text, |(before, _)| before).trim_end();
            words.extend(text.trim_end_matches('\\').split_whitespace());
            if !text.ends_with('\\') {
                obj.read(&words, line).map_err(|problem| NavmeshError::Line { line, problem })?;
                words.clear();
            }
        }
        Self::new(obj.data).map_err(|error| {
            let line = match error {
                NavmeshError::Polygon { polygon, .. } => obj.polygon_lines[polygon],
                NavmeshError::Link { link, .. } => obj.link_lines[link],
                _ => return error,
            };
            NavmeshError::Line { line, problem: error.to_string() }
        })
    }
}

#[derive(Default)]
struct Obj {
    data: NavmeshData,
    polygon_lines: Vec<usize>,
    link_lines: Vec<usize>,
}

impl Obj {
    fn read(&mut self, words: &[&str], line: usize) -> Result<(), String> {
        match words {
            ["v", x, y, z, ..] => self.data.vertices.push([number(x)?, number(y)?, number(z)?]),
            ["v", ..] => return Err("a vertex needs three numbers, with spaces between".into()),
            ["f", corners @ ..] => {
                for corner in corners {
                    self.data.indices.push(self.index(corner)? as u32);
                }
                self.data.sizes.push(corners.len() as u32);
                self.polygon_lines.push(line);
            }
            ["l"] | ["l", _] => return Err("a link needs two vertices".into()),
            ["l", points @ ..] => {
                for ends in points.windows(2) {
                    let ends = [self.index(ends[0])?, self.index(ends[1])?];
                    self.data.links.push(ends.map(|end| self.data.vertices[end]));
                    self.link_lines.push(line);
                }
            }
            [word, ..] if !IGNORED.contains(word) => {
                return Err(format!("{} is not an OBJ statement such as `v`, `f` or `l`", quoted(word)));
            }
            _ => {}
        }
        Ok(())
    }

    /// The vertex of `v`, `v/vt`, `v//vn` or `v/vt/vn`. A negative one counts back from the latest.
    fn index(&self, word: &str) -> Result<usize, String> {
        let count = self.data.vertices.len() as i64;
        match word.split_once('/').map_or(word, |(vertex, _)| vertex).parse::<i64>() {
            Ok(index) if (1..=count).contains(&index) => Ok(index as usize - 1),
            Ok(index) if (-count..0).contains(&index) => Ok((count + index) as usize),
            _ => Err(format!("{} is not one of the {count} vertices so far, which count from 1", quoted(word))),
        }
    }
}

fn number(word: &str) -> Result<f64, String> {
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| format!("{} is not a number such as -1.5", quoted(word)))
}

/// The start of a word, safe to print even if the file is not text.
fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(40).collect::<String>())
}
