//! The paper's views: a fighter's surroundings as ground literals.

use glam::DVec2;
use smallvec::SmallVec;

use super::{Fighter, Item, ItemKind, Map, Senses, Tile};
use crate::behaviour::Behaviour;

/// Ground literals such as `nearest_weapon(close)`, the most significant first.
pub type Literals = SmallVec<[&'static str; 14]>;

const CLOSE: f64 = 2.5 * Map::SQUARE;
const FAR: f64 = 6.0 * Map::SQUARE;
/// Slower than this along a line is neither towards nor away.
const MOVING: f64 = 0.5 * Fighter::SPEED;
/// The cosine of 30°, within which a fighter is heading for something.
const HEADING_FOR: f64 = 0.866;
/// The cosine of 37°, within which a weapon is in front of a fighter's course.
const IN_FRONT: f64 = 0.8;
/// The share of their speed that a fighter who is backing away makes against their facing.
const BACKING: f64 = 0.4;
/// An item that is back within this many seconds is as good as there.
const SOON: f64 = 1.0;
/// `opponent_soon` and `weapon_soon` are as they will be after this many seconds, if no one turns.
const AHEAD: f64 = 0.7;
const SQUARES_APART: [&str; 6] = ["apart(0-2)", "apart(2-4)", "apart(4-6)", "apart(6-8)", "apart(8-10)", "apart(10+)"];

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
        let Some(rival) = self.rival() else { return (f64::INFINITY, [None; 5]) };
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
        let soon = match (rival.position - me.position + (rival.velocity - me.velocity) * AHEAD).length() {
            ..CLOSE => "opponent_soon(close)",
            CLOSE..FAR => "opponent_soon(near)",
            _ => "opponent_soon(far)",
        };
        let squares = SQUARES_APART[((distance / (2.0 * Map::SQUARE)) as usize).min(SQUARES_APART.len() - 1)];
        (distance, [range, motion, if is_shielded { "cover(close)" } else { "cover(far)" }, squares, soon].map(Some))
    }

    fn items(&self) -> Thing {
        let me = self.me();
        let distance = |item: &Item| item.position.distance(me.position);
        let items = self.world.items().iter().filter(|item| item.back_in < SOON);
        let weapons = items.clone().filter(|item| is_weapon(item.kind));
        let nearest_to =
            |place: DVec2| weapons.clone().map(|item| item.position.distance(place)).fold(f64::INFINITY, f64::min);
        let weapon = nearest_to(me.position);
        let nearest = match weapon {
            ..CLOSE => "nearest_weapon(close)",
            CLOSE..FAR => "nearest_weapon(near)",
            _ => "nearest_weapon(far)",
        };
        let passing = match nearest_to(me.position + me.velocity * AHEAD) {
            ..CLOSE => "weapon_soon(close)",
            gap if gap < 2.0 * CLOSE => "weapon_soon(near)",
            _ => "weapon_soon(far)",
        };
        let course = me.velocity.normalize_or_zero();
        let is_in_front = |item: &&Item| (item.position - me.position).normalize_or_zero().dot(course) > IN_FRONT;
        let in_front = match weapons.clone().filter(is_in_front).map(distance).reduce(f64::min) {
            Some(..CLOSE) => "weapon_in_front(close)",
            Some(CLOSE..FAR) => "weapon_in_front(near)",
            Some(_) => "weapon_in_front(far)",
            None => "weapon_in_front(none)",
        };
        let ahead = items.filter(|item| (item.position - me.position).normalize_or_zero().dot(course) > HEADING_FOR);
        let heading = match ahead.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            Some(item) if is_weapon(item.kind) => "heading_for(weapon)",
            Some(_) => "heading_for(supplies)",
            None => "heading_for(nothing)",
        };
        (weapon, [Some(heading), Some(nearest), Some(passing), Some(in_front), None])
    }
}

/// How far away something is, and what holds of it.
type Thing = (f64, [Option<&'static str>; 5]);

fn is_weapon(kind: ItemKind) -> bool {
    matches!(kind, ItemKind::Weapon(_))
}
