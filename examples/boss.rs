//! A boss notices how a player dodges, says so, and asks what each attack would draw.
//!
//! `cargo run --example boss`

use forecase::habits::Habits;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const PLAYER: u64 = 1;
const ATTACKS: [&str; 3] = ["sweep", "slam", "thrust"];
const DODGES: [&str; 4] = ["roll_left", "jump", "block", "roll_right"];

fn main() -> Result<(), forecase::SettingError> {
    let (mut habits, mut random) = (Habits::default(), Pcg32::seed_from_u64(1));
    let mut said = Vec::new();
    for round in 1..=40 {
        let (attack, range) = (random.random_range(0..3), ["close", "far"][random.random_range(0..2)]);
        // The player has a favourite answer to each attack, and the range makes no difference.
        let dodge = DODGES[if random.random_bool(0.75) { attack } else { random.random_range(0..4) }];
        habits.observe(PLAYER, &format!("attack({});range({range})", ATTACKS[attack]), dodge)?;

        for habit in habits.list(PLAYER) {
            let key = (habit.given.to_owned(), habit.action.to_owned());
            if !said.contains(&key) {
                println!("round {round}: I have noticed {habit}");
                said.push(key);
            }
        }
    }
    for attack in ATTACKS {
        if let Some(guess) = habits.predict(PLAYER, &format!("attack({attack})"))? {
            println!(
                "what if I {attack}? {} ({} of {}), chance {:.2}",
                guess.action, guess.count, guess.total, guess.chance
            );
        }
    }
    Ok(())
}
