//! The ways in which games feed a tracker, so that the fit leans on no one rate, column or length of match.

use std::collections::BTreeMap;
use std::str::FromStr;

use forecase::{DVec3, Sighting, Tracker};
use rand::RngExt;
use rand_pcg::Pcg32;

use crate::play::Play;

/// Written as words joined by `+`, each with an optional number: `cold=30+bare+speed=1.2`.
#[derive(Default)]
pub struct Form(BTreeMap<String, f64>);

impl FromStr for Form {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        const WORDS: &str = "whole from until speed turn every bare cold glimpses lossy noise tiles drawn velocity";
        let word = |part: &str| {
            let (word, number) = part.split_once('=').unwrap_or((part, "1"));
            anyhow::ensure!(WORDS.split(' ').any(|known| known == word), "the forms are: {WORDS}");
            Ok((word.to_owned(), number.parse()?))
        };
        Ok(Self(text.split('+').map(word).collect::<anyhow::Result<_>>()?))
    }
}

impl Form {
    fn get(&self, word: &str) -> Option<f64> {
        self.0.get(word).copied()
    }

    /// Changes what happened: cuts it to a share of its rows, speeds it up, turns it, thins it, or leaves only positions.
    pub fn alter<'a>(&self, mut rows: Vec<Sighting<'a>>, random: &mut Pcg32) -> Vec<Sighting<'a>> {
        let [from, until] =
            [("from", 0.0), ("until", 1.0)].map(|(word, usual)| self.get(word).unwrap_or(usual) * rows.len() as f64);
        rows = rows[from as usize..until as usize].to_vec();
        if let Some(every) = self.get("every") {
            rows = rows.chunk_by(|a, b| a.time == b.time).step_by(every as usize).flatten().copied().collect();
        }
        let (sin, cos) =
            libm::sincos(self.get("turn").map_or(0.0, |_| random.random_range(0.0..std::f64::consts::TAU)));
        let turned = |point: DVec3| DVec3::new(point.x * cos - point.y * sin, point.x * sin + point.y * cos, point.z);
        for row in &mut rows {
            row.time /= self.get("speed").unwrap_or(1.0);
            (row.position, row.facing) = (row.position.map(turned), row.facing.map(turned));
            if self.get("bare").is_some() {
                (row.facing, row.weapon, row.firing, row.action, row.health) = (None, None, None, None, None);
            }
        }
        rows
    }

    /// What the tracker is shown of `play`.
    pub fn show<'a>(&self, play: &Play<'a>, random: &mut Pcg32) -> Vec<Sighting<'a>> {
        let mut rows = self.get("drawn").map_or_else(|| play.rows.clone(), |frames| drawn(play, frames, random));
        for (word, seen, hidden) in [("glimpses", 0.4..2.0, 1.0..10.0), ("lossy", 0.2..2.0, 0.0..0.45)] {
            let mut changes = BTreeMap::<u64, (f64, f64)>::new();
            rows.retain(|row| {
                let (hides, shows) = changes.entry(row.player).or_insert((row.time, row.time));
                if row.time >= *shows {
                    *hides = row.time + random.random_range(seen.clone());
                    *shows = *hides + random.random_range(hidden.clone());
                }
                self.get(word).is_none() || row.time < *hides
            });
        }
        let step = play.usual_step();
        for row in &mut rows {
            if let Some((position, noise)) = row.position.zip(self.get("noise")) {
                let mut draw = || (0..3).map(|_| random.random_range(-1.0..1.0)).sum::<f64>() * noise * step;
                row.position = Some(position + DVec3::new(draw(), draw(), 0.0));
            }
            if let Some((position, tile)) = row.position.zip(self.get("tiles")) {
                row.position = Some((position / (tile * step)).round() * (tile * step));
            }
            // The velocity over the latest step of the match is fresher than that between the rows that are shown.
            if self.get("velocity").is_some() {
                let [now, before] = [0.0, -play.tick].map(|seconds| play.position(row.player, row.time, seconds));
                row.velocity = now.zip(before).map(|(now, before)| (now - before) / play.tick);
            }
        }
        let every = self.get("velocity").unwrap_or(1.0) as usize;
        rows.chunk_by(|a, b| a.time == b.time).step_by(every).flatten().copied().collect()
    }

    /// Feeds `rows` to copies of `blank`, and visits each once its instant has been observed.
    pub fn replay(
        &self,
        rows: &[Sighting],
        blank: &Tracker,
        mut visit: impl FnMut(&Tracker, &Sighting),
    ) -> anyhow::Result<()> {
        let piece = |row: &Sighting| self.get("cold").map(|seconds| (row.time / seconds).floor());
        for rows in rows.chunk_by(|a, b| piece(a) == piece(b)) {
            let mut tracker = blank.clone();
            for instant in rows.chunk_by(|a, b| a.time == b.time) {
                tracker.observe_all(instant)?;
                instant.iter().for_each(|row| visit(&tracker, row));
            }
        }
        Ok(())
    }
}

/// Rows as a game draws a remote player: in straight lines between updates, at about so many uneven `frames` to each.
fn drawn<'a>(play: &Play<'a>, frames: f64, random: &mut Pcg32) -> Vec<Sighting<'a>> {
    let (mut rows, instants) = (Vec::new(), play.rows.chunk_by(|a, b| a.time == b.time));
    for (instant, next) in instants.clone().zip(instants.skip(1)) {
        let mut seconds = random.random_range(0.0..play.tick / frames);
        let mut is_first = true;
        while seconds < play.tick * (1.0 - 0.3 / frames) {
            for row in instant {
                let Some(position) = play.position(row.player, row.time, seconds) else { continue };
                let later = next.iter().find(|later| later.player == row.player).and_then(|later| later.facing);
                let mut drawn = *row;
                (drawn.time, drawn.position, drawn.events) =
                    (row.time + seconds, Some(position), if is_first { row.events } else { "" });
                drawn.facing = row.facing.zip(later).map(|(from, to)| from.lerp(to, seconds / play.tick));
                rows.push(drawn);
            }
            (seconds, is_first) = (seconds + random.random_range(0.5..1.5) * play.tick / frames, false);
        }
    }
    rows
}
