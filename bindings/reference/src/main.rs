//! `forecase-reference FOLDER [MODEL]` writes what the other languages' tests compare against.
//!
//! - `sightings.txt` has a line for each row: time, player, position, facing, rival, platform, team, health, armor,
//!   firing, weapon, action, context and events. A number is the hexadecimal of its bits, and `-` is unknown.
//! - `answers.txt` has a line for each row, once its whole frame has been observed.
//! - `half.model` is the tracker before the middle frame, and `tracker.model` at the end.
//!
//! With a `MODEL`, such as another platform's `half.model`, the second half goes on from that.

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
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    let folder = arguments.next().ok_or("usage: forecase-reference FOLDER [MODEL]")?;
    fs::create_dir_all(&folder)?;
    let trace = forecase_reference::trace();
    let sightings = forecase_reference::sightings(&trace);
    let (mut tracker, mut answers) = (Tracker::default(), String::new());
    let middle = frames(&sightings).count() / 2;
    for (number, frame) in frames(&sightings).enumerate() {
        if number == middle {
            tracker.save(folder.join("half.model"))?;
            tracker = arguments.next().map_or(Ok(tracker), Tracker::load)?;
        }
        tracker.observe_all(frame)?;
        answers.extend(frame.iter().map(|sighting| answer(&tracker, sighting) + "\n"));
    }
    fs::write(folder.join("sightings.txt"), sightings.iter().map(line).collect::<String>())?;
    fs::write(folder.join("answers.txt"), answers)?;
    Ok(tracker.save(folder.join("tracker.model"))?)
}
