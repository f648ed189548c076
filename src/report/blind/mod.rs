//! The page on which a person tries to tell the agent from the player.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use glam::DVec3;
use minijinja::context;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

use super::page::{json, render, script, table_value, trusted};
use super::projection::Projection;
use crate::eval::{Believability, CLIP_SECONDS, Clip};
use crate::imitate::Recording;

/// Clip lengths to try. A person needs longer than the classifier, but short lives may not allow it.
const LENGTHS: [f64; 3] = [8.0, 4.0, CLIP_SECONDS];
/// Clips of each source in the page, and how many of those one round shows.
const POOL: usize = 15;
const SHOWN: usize = 5;
/// The side of a floor tile, in seconds of running.
const TILE: f64 = 0.12;
/// Keeps the page small on a very large level.
const MAX_TILES: usize = 40_000;

#[derive(Serialize)]
struct Film {
    source: &'static str,
    /// Where the clip is in its source's play: the match, counted from 0, and its first and last time.
    r#match: Option<u32>,
    span: [f64; 2],
    /// For each tick: x, y and z in tiles, yaw, pitch, and 1 for a shot.
    frames: Vec<[f64; 6]>,
}

/// A self-contained blind test: a person rates clips of the player, the agent and the bot, and then sees their result.
///
/// Clips are drawn at random, all equally long. The opponent is left out, since a recording cannot react to the agent.
pub fn blind_test(player: &Recording, result: &Believability, seed: u64) -> String {
    let sources = [("player", player), ("agent", &result.agent.play), ("bot", &result.bot.play)];
    let is_possible = |&seconds: &f64| sources.iter().all(|(_, play)| Clip::cut(play, seconds).len() >= SHOWN);
    let seconds = LENGTHS.into_iter().find(is_possible).unwrap_or(CLIP_SECONDS);
    let origin = player.states().next().map_or(DVec3::ZERO, |state| state.position);
    let projection = Projection::of(player.states().map(|state| state.velocity));
    let in_tiles = |position: DVec3| projection.apply(position - origin) / (TILE * player.speed());

    let mut random = Pcg32::seed_from_u64(seed);
    let mut films = Vec::new();
    for (source, play) in sources {
        for clip in Clip::cut(play, seconds).sample(&mut random, POOL) {
            let frames = clip.states().iter().map(|state| {
                let DVec3 { x, y, z } = in_tiles(state.position);
                [x, y, z, state.yaw, state.pitch, state.fire.into()].map(|value| (value * 100.0).round() / 100.0)
            });
            let ends = [0, clip.states().len() - 1].map(|place| clip.states()[place]);
            let r#match = play.runs().iter().find(|run| run.states.contains(&ends[0])).map(|run| run.match_index);
            films.push(Film { source, r#match, span: ends.map(|state| state.time), frames: frames.collect() });
        }
    }
    // Everyone's ground, so that the floor under a clip says nothing of who made it.
    let ground = sources.iter().flat_map(|(_, play)| play.states()).map(|state| in_tiles(state.position).floor());
    let floor: BTreeSet<[i32; 3]> = ground.map(|tile| [tile.z, tile.x, tile.y].map(|axis| axis as i32)).collect();
    let floor: Vec<_> = floor.iter().step_by(floor.len().div_ceil(MAX_TILES).max(1)).collect();

    // As text, the seed keeps every digit in a script.
    let (name, seed) = (player.entity(), seed.to_string());
    let test = json(&context! { player => name, seed, tick => player.tick(), shown => SHOWN, floor, films });
    let values = context! {
        player => name,
        seen => projection.name(),
        clips => sources.len() * SHOWN,
        fingerprint => format!("{:016x}", FxBuildHasher.hash_one(test.as_str())),
        test,
        verdicts => table_value(&result.table()),
        giveaways => table_value(&result.agent.verdict.table()),
        style => trusted(include_str!("blind.css")),
        script => script(&[include_str!("clip.js"), include_str!("sheet.js"), include_str!("blind.js")]),
    };
    render(include_str!("blind.html"), values)
}
