//! Declared behaviours, their pool, and the tracker's goals.

mod declarations;
mod goals;
mod in_the_tracker;
mod properties;
mod recognition;
#[path = "../../examples/behaviours/yard.rs"]
mod yard;

use forecase::behaviour::Behaviour;

fn papers_three() -> [Behaviour; 3] {
    [
        Behaviour::new("go_for_weapon", ["collected_weapon"]),
        Behaviour::new("charge", ["opponent(close)", "shooting"]),
        Behaviour::new("run_for_cover", ["opponent(far)", "moving_away", "cover(close)"]),
    ]
}

fn bytes(value: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).unwrap()
}

/// Guesses, as the probability claimed and whether they were right.
#[derive(Default)]
struct Tally(Vec<(f32, bool)>);

impl Tally {
    fn accuracy(&self) -> f32 {
        self.0.iter().filter(|guess| guess.1).count() as f32 / self.0.len() as f32
    }

    /// The expected calibration error, over ten bins.
    fn calibration_error(&self) -> f32 {
        let mut bins = [0.0; 10];
        for &(claimed, is_right) in &self.0 {
            bins[((claimed * 10.0) as usize).min(9)] += f32::from(is_right) - claimed;
        }
        bins.iter().map(|bin| bin.abs()).sum::<f32>() / self.0.len() as f32
    }
}
