//! The paper's views: a fighter's surroundings as ground literals.

use glam::DVec2;
use smallvec::SmallVec;

use super::{Fighter, ItemKind, Map, Senses, Tile};
use crate::behaviour::Behaviour;

/// Ground literals such as `nearest_weapon(close)`, the most significant first.
pub type Literals = SmallVec<[&'static str; 16]>;

const CLOSE: f64 = 2.5 * Map::SQUARE;
const FAR: f64 = 6.0 * Map::SQUARE;
/// Slower than this along a line is neither towards nor away.
const MOVING: f64 = 0.5 * Fighter::SPEED;
/// The cosine of 25°, within which a fighter is heading for something.
const HEADING_FOR: f64 = 0.9;
const LOW_HEALTH: f64 = 50.0;

/// The paper's three behaviours in the arena's literals: going for a weapon, charging, and running for cover.
pub fn paper_behaviours() -> [Behaviour; 3] {
    [
        Behaviour::new("go_for_weapon", ["collected_new_weapon"]),
        Behaviour::new("charge", ["opponent(close)", "shooting"]),
        Behaviour::new("run_for_cover", ["opponent(far)", "moving(away)", "cover(close)"]),
    ]
}

impl Senses<'_> {
    /// The fighter's view. What they have just done comes first, then the things around them, nearest first.
    pub fn literals(&self) -> Literals {
        let me = self.me();
        let is_weapon = |kind| matches!(kind, ItemKind::Weapon(_));
        let mut literals = Literals::new();
        literals.extend(me.events.picked_up.is_some_and(is_weapon).then_some("collected_new_weapon"));
        literals.extend((me.controls.fire || me.events.fired).then_some("shooting"));
        literals.extend(me.controls.duck.then_some("ducking"));

        let mut things = [self.opponent(), self.nearest_weapon()];
        things.sort_by(|a, b| a.0.total_cmp(&b.0));
        literals.extend(things.into_iter().flat_map(|(_, literals)| literals).flatten());
        literals.push(if me.health < LOW_HEALTH { "health(low)" } else { "health(high)" });
        literals
    }

    fn opponent(&self) -> (f64, [Option<&'static str>; 5]) {
        let (me, map) = (self.me(), self.world.map());
        let Some(rival) = self.rival() else { return (f64::INFINITY, [None; 5]) };
        let (towards, distance) = (rival.position - me.position).normalize_and_length();
        let closing = me.velocity.dot(towards);
        let motion = match me.velocity.length() {
            _ if closing > MOVING => "moving(towards)",
            _ if closing < -MOVING => "moving(away)",
            speed if speed > MOVING => "moving(across)",
            _ => "moving(still)",
        };
        let aside = me.facing().perp_dot(towards);
        let bearing = match me.facing().dot(towards) {
            ahead if ahead > HEADING_FOR => "opponent_is(ahead)",
            ahead if ahead < 0.0 => "opponent_is(behind)",
            _ if aside > 0.0 => "opponent_is(left)",
            _ => "opponent_is(right)",
        };
        let shielded = map.cast(me.position, me.position.move_towards(rival.position, CLOSE), |t| t != Tile::Floor);
        let under_fire = self.world.missiles().iter().any(|missile| self.world.are_rivals(self.id, missile.owner));
        let literals = [
            Some(by_range(distance, ["opponent(close)", "opponent(near)", "opponent(far)"])),
            Some(motion),
            Some(bearing),
            Some(if shielded.is_some() { "cover(close)" } else { "cover(far)" }),
            under_fire.then_some("under_fire"),
        ];
        (distance, literals)
    }

    fn nearest_weapon(&self) -> (f64, [Option<&'static str>; 5]) {
        let me = self.me();
        let weapons =
            self.world.items().iter().filter(|item| item.is_there() && matches!(item.kind, ItemKind::Weapon(_)));
        let offsets = weapons.map(|item| item.position - me.position);
        let distance = offsets.clone().map(DVec2::length).fold(f64::INFINITY, f64::min);
        let course = me.velocity.normalize_or_zero();
        let heading_for = offsets.clone().any(|offset| offset.normalize_or_zero().dot(course) > HEADING_FOR);
        let range = by_range(distance, ["nearest_weapon(close)", "nearest_weapon(near)", "nearest_weapon(far)"]);
        (distance, [Some(range), heading_for.then_some("heading_for_weapon"), None, None, None])
    }
}

fn by_range(distance: f64, literals: [&'static str; 3]) -> &'static str {
    literals[usize::from(distance >= CLOSE) + usize::from(distance >= FAR)]
}
