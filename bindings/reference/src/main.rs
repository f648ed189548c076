//! `forecase-reference FOLDER` writes what the other languages' tests compare against.
//!
//! - `sightings.txt` has a line for each row: time, player, position, facing, rival, platform, team, health, armor,
//!   firing, weapon, action, context and events. A number is the hexadecimal of its bits, and `-` is unknown.
//! - `answers.txt` has a line for each row, once its whole frame has been observed.
//! - `tracker.model` is the tracker at the end.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use forecase::model::Model;
use forecase::{Sighting, Tracker};
use forecase_reference::{answer, frames, words};

fn line(sighting: &Sighting) -> String {
    let number = |number: Option<f64>| words(number.map(|number| [number]));
    let text = |text: Option<&str>| text.filter(|text| !text.is_empty()).unwrap_or("-").to_owned();
    let points = [sighting.position, sighting.facing, sighting.rival, sighting.platform].map(words);
    let numbers = [sighting.team.map(f64::from), sighting.health, sighting.armor, sighting.firing.map(f64::from)];
    let texts = [sighting.weapon, sighting.action, sighting.context, Some(sighting.events)].map(text);
    let who = [number(Some(sighting.time)), format!("{:016x}", sighting.player)];
    [&who[..], &points, &numbers.map(number), &texts].concat().join(" ") + "\n"
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: forecase-reference FOLDER")?);
    let trace = forecase_reference::trace();
    let sightings = forecase_reference::sightings(&trace);
    let (mut tracker, mut answers) = (Tracker::default(), String::new());
    for frame in frames(&sightings) {
        tracker.observe_all(frame)?;
        answers.extend(frame.iter().map(|sighting| answer(&tracker, sighting) + "\n"));
    }
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("sightings.txt"), sightings.iter().map(line).collect::<String>())?;
    fs::write(folder.join("answers.txt"), answers)?;
    Ok(tracker.save(folder.join("tracker.model"))?)
}
