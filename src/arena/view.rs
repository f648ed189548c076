//! The paper's views: a fighter's surroundings as ground literals.

use smallvec::SmallVec;

use super::{Fighter, Item, ItemKind, Map, Senses, Tile};
use crate::behaviour::Behaviour;

/// Ground literals such as `nearest_weapon(close)`, the most significant first.
pub type Literals = SmallVec<[&'static str; 12]>;

const CLOSE: f64 = 2.5 * Map::SQUARE;
const FAR: f64 = 6.0 * Map::SQUARE;
/// Slower than this along a line is neither towards nor away.
const MOVING: f64 = 0.5 * Fighter::SPEED;
/// The cosine of 30°, within which a fighter is heading for something.
const HEADING_FOR: f64 = 0.866;
/// The share of their speed that a fighter who is backing away makes against their facing.
const BACKING: f64 = 0.4;
/// An item that is back within this many seconds is as good as there.
const SOON: f64 = 1.0;

/// The paper's three behaviours in the arena's literals: going for a weapon, charging, and running for cover.
pub fn paper_behaviours() -> [Behaviour; 3] {
    [
        Behaviour::new("go_for_weapon", ["collected_new_weapon"]),
        Behaviour::new("charge", ["opponent(close)", "shooting"]),
        Behaviour::new("run_for_cover", ["opponent(far)", "moving(away)", "cover(close)"]),
    ]
}

impl Senses<'_> {
    /// The fighter's view: what they are doing, then the opponent and the items, whichever is nearer first.
    pub fn literals(&self) -> Literals {
        let me = self.me();
        let gait = match me.facing().dot(me.velocity.normalize_or_zero()) {
            ahead if ahead > HEADING_FOR => "gait(forwards)",
            ahead if ahead < -BACKING => "gait(backwards)",
            _ => "gait(sideways)",
        };
        let mut literals = Literals::new();
        literals.extend(me.events.picked_up.is_some_and(is_weapon).then_some("collected_new_weapon"));
        literals.extend([if me.controls.fire { "shooting" } else { "holding_fire" }, gait]);
        literals.extend(me.controls.duck.then_some("ducking"));

        let mut things = [self.opponent(), self.items()];
        things.sort_by(|a, b| a.0.total_cmp(&b.0));
        literals.extend(things.into_iter().flat_map(|(_, literals)| literals).flatten());
        literals
    }

    fn opponent(&self) -> Thing {
        let me = self.me();
        let Some(rival) = self.rival() else { return (f64::INFINITY, [None; 3]) };
        let (towards, distance) = (rival.position - me.position).normalize_and_length();
        let range = match distance {
            ..CLOSE => "opponent(close)",
            CLOSE..FAR => "opponent(near)",
            _ => "opponent(far)",
        };
        let motion = match me.velocity.dot(towards) {
            closing if closing > MOVING => "moving(towards)",
            closing if closing < -MOVING => "moving(away)",
            _ if me.velocity.length() > MOVING => "moving(across)",
            _ => "moving(still)",
        };
        let shield = me.position.move_towards(rival.position, Map::SHELTER);
        let is_shielded = self.world.map().cast(me.position, shield, |tile| tile != Tile::Floor).is_some();
        (distance, [range, motion, if is_shielded { "cover(close)" } else { "cover(far)" }].map(Some))
    }

    fn items(&self) -> Thing {
        let me = self.me();
        let distance = |item: &Item| item.position.distance(me.position);
        let items = self.world.items().iter().filter(|item| item.back_in < SOON);
        let weapon = items.clone().filter(|item| is_weapon(item.kind)).map(distance).fold(f64::INFINITY, f64::min);
        let course = me.velocity.normalize_or_zero();
        let ahead = items.filter(|item| (item.position - me.position).normalize_or_zero().dot(course) > HEADING_FOR);
        let heading = match ahead.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            Some(item) if is_weapon(item.kind) => "heading_for(weapon)",
            Some(_) => "heading_for(supplies)",
            None => "heading_for(nothing)",
        };
        (weapon, [Some(heading), (weapon < CLOSE).then_some("nearest_weapon(close)"), None])
    }
}

/// How far away something is, and what holds of it.
type Thing = (f64, [Option<&'static str>; 3]);

fn is_weapon(kind: ItemKind) -> bool {
    matches!(kind, ItemKind::Weapon(_))
}
