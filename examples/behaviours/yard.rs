//! A yard with a weapon, an opponent and some cover, and a player who wanders towards one of them.

use forecase::Vec3;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// Seconds between ticks.
pub const TICK: f64 = 0.1;
const STRIDE: f32 = 0.5;
const CLOSE: f32 = 2.0;
const FAR: f32 = 10.0;

/// One errand: its behaviour's name, and the literals that hold at each tick until it is complete.
pub struct Errand {
    pub name: &'static str,
    pub ticks: Vec<Vec<&'static str>>,
}

/// Errands without end, each in a yard that is laid out afresh.
pub fn errands(seed: u64) -> impl Iterator<Item = Errand> {
    let mut random = Pcg32::seed_from_u64(seed);
    std::iter::repeat_with(move || errand(&mut random))
}

fn errand(random: &mut Pcg32) -> Errand {
    let choice = random.random_range(0..3);
    let mut turn = |most: f32| random.random_range(-most..most);
    // The player starts at the origin, and cover lies on the side away from the opponent.
    let opponent = Vec3::X * (12.0 + turn(3.0));
    let weapon = Vec3::X.rotate_z(turn(std::f32::consts::PI)) * (12.0 + turn(3.0));
    let cover = Vec3::NEG_X.rotate_z(turn(0.8)) * (12.0 + turn(3.0));
    let (name, target) = [("go_for_weapon", weapon), ("charge", opponent), ("run_for_cover", cover)][choice];

    let (mut position, mut ticks) = (Vec3::ZERO, Vec::new());
    while position.distance(target) >= CLOSE {
        let heading = (target - position).normalize().rotate_z(turn(0.6));
        position += heading * STRIDE;
        let range =
            |thing: Vec3| usize::from(position.distance(thing) >= CLOSE) + usize::from(position.distance(thing) >= FAR);
        let closing = |thing: Vec3| heading.dot((thing - position).normalize());
        let has_arrived = position.distance(target) < CLOSE;
        let facts = [
            (true, ["weapon(close)", "weapon(near)", "weapon(far)"][range(weapon)]),
            (true, ["opponent(close)", "opponent(near)", "opponent(far)"][range(opponent)]),
            (true, ["cover(close)", "cover(near)", "cover(far)"][range(cover)]),
            (closing(weapon) > 0.7, "towards(weapon)"),
            (closing(opponent) > 0.7, "towards(opponent)"),
            (closing(cover) > 0.7, "towards(cover)"),
            (closing(opponent) < 0.0, "moving_away"),
            (has_arrived && target == weapon, "collected_weapon"),
            (has_arrived && target == opponent, "shooting"),
        ];
        ticks.push(facts.into_iter().filter_map(|(holds, literal)| holds.then_some(literal)).collect());
    }
    Errand { name, ticks }
}
