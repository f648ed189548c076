//! The picture: the map, the fighters, the NPC's forecast and the scores.

use forecase::arena::{DVec2, Fighter, ItemKind, Map, Missile, Tile, Weapon, World};
use macroquad::prelude::*;

use crate::game::{Duel, NPC, YOU};

const BACKGROUND: Color = Color::from_hex(0x12151c);
const WALL: Color = Color::from_hex(0x3a4254);
const COVER: Color = Color::from_hex(0x5c5140);
const TEXT: Color = Color::from_hex(0xd5dae5);
const FIGHTERS: [Color; 2] = [Color::from_hex(0x55b4ff), Color::from_hex(0xff7a59)];
const FORECAST: Color = Color::from_hex(0xffd45c);
/// Pixels kept for a line of text, above the map and below it.
const MARGIN: f32 = 44.0;
const FONT_SIZE: f32 = 16.0;
/// The forecast is drawn to one second ahead, in this many pieces.
const ROUTE_PIECES: u8 = 10;
const KEYS: &str = "WASD move  click fire  space leap  C duck  1-3 weapon  F forecast  L linear lead  T your shadow  Esc save and quit";

/// Where the map lies in the window.
pub struct Screen {
    /// The pixel of the map's bottom left corner.
    origin: Vec2,
    scale: f32,
}

impl Screen {
    pub fn fit(map: &Map) -> Self {
        let (size, window) = (vec2(map.size().x as f32, map.size().y as f32), vec2(screen_width(), screen_height()));
        let scale = ((window - vec2(0.0, 2.0 * MARGIN)).max(Vec2::ONE) / size).min_element();
        Self { origin: (window + vec2(-size.x, size.y) * scale) / 2.0, scale }
    }

    pub fn mouse(&self) -> DVec2 {
        let offset = (Vec2::from(mouse_position()) - self.origin) / self.scale;
        DVec2::new(offset.x.into(), (-offset.y).into())
    }

    /// Draws the world `share` of the way through its last tick.
    pub fn draw(&self, duel: &Duel, share: f64, shows_forecast: bool) {
        let world = duel.world();
        clear_background(BACKGROUND);
        for (centre, tile) in world.map().obstacles() {
            let (corner, side) = (self.pixel(centre + DVec2::new(-0.5, 0.5) * Map::SQUARE), self.pixels(Map::SQUARE));
            draw_rectangle(corner.x, corner.y, side, side, if tile == Tile::Wall { WALL } else { COVER });
        }
        for item in world.items().iter().filter(|item| item.is_there()) {
            let (letter, colour) = match item.kind {
                ItemKind::Health => ("H", GREEN),
                ItemKind::Armor => ("A", LIGHTGRAY),
                ItemKind::Weapon(Weapon::Railgun) => ("G", VIOLET),
                ItemKind::Weapon(_) => ("R", PINK),
            };
            let at = self.pixel(item.position);
            draw_circle_lines(at.x, at.y, FONT_SIZE * 0.75, 1.5, colour);
            draw_text(letter, at.x - FONT_SIZE * 0.22, at.y + FONT_SIZE * 0.25, FONT_SIZE, colour);
        }
        if shows_forecast {
            self.draw_forecast(duel);
        }
        world.missiles().iter().for_each(|missile| self.draw_missile(missile, share));
        for (id, fighter) in world.fighters().iter().enumerate().filter(|(_, fighter)| fighter.is_alive()) {
            let from = if fighter.events.spawned { fighter.position } else { duel.previous[id] };
            self.draw_fighter(fighter, from.lerp(fighter.position, share), FIGHTERS[id]);
        }
        draw_text(scores(duel), MARGIN / 2.0, MARGIN * 0.65, FONT_SIZE, TEXT);
        draw_text(KEYS, MARGIN / 2.0, screen_height() - MARGIN * 0.4, FONT_SIZE, TEXT.with_alpha(0.7));
    }

    /// Each route is as strong as it is likely.
    fn draw_forecast(&self, duel: &Duel) {
        for route in duel.forecast().into_iter().flat_map(|forecast| forecast.routes()) {
            let colour = FORECAST.with_alpha(0.25 + 0.75 * route.probability() as f32);
            let at = |piece: u8| route.position_in(f64::from(piece) / f64::from(ROUTE_PIECES)).truncate();
            (0..ROUTE_PIECES).for_each(|piece| self.line(at(piece), at(piece + 1), 3.0, colour));
            self.disc(at(ROUTE_PIECES), Fighter::RADIUS * route.probability().sqrt(), colour);
        }
    }

    fn draw_missile(&self, missile: &Missile, share: f64) {
        let (ballistics, colour) = (missile.weapon.ballistics(), FIGHTERS[missile.owner]);
        match ballistics.speed {
            None => self.line(missile.origin, missile.position, 3.0, colour),
            Some(_) if missile.spent => self.disc(missile.position, ballistics.hit_radius, colour.with_alpha(0.4)),
            Some(speed) => {
                let head = missile.position - missile.direction * speed * World::TICK * (1.0 - share);
                self.line(head.move_towards(missile.origin, Map::SQUARE / 2.0), head, 2.0, colour);
                self.disc(head, (ballistics.hit_radius - Fighter::RADIUS) / 2.0, colour);
            }
        }
    }

    fn draw_fighter(&self, fighter: &Fighter, at: DVec2, colour: Color) {
        let colour = if fighter.events.hurt { WHITE } else { colour };
        let radius = Fighter::RADIUS * if fighter.controls.duck { 0.7 } else { 1.0 };
        self.disc(at, radius, colour);
        self.line(at, at + fighter.facing() * Fighter::RADIUS * 1.7, 4.0, colour);
        for (amount, height, colour) in [(fighter.health, 1.9, GREEN), (fighter.armor, 2.3, LIGHTGRAY)] {
            let start = at + DVec2::new(-1.25, height) * Fighter::RADIUS;
            self.line(start, start + DVec2::X * 2.5 * Fighter::RADIUS * amount / 100.0, 3.0, colour);
        }
    }

    fn line(&self, from: DVec2, to: DVec2, thickness: f32, colour: Color) {
        let (from, to) = (self.pixel(from), self.pixel(to));
        draw_line(from.x, from.y, to.x, to.y, thickness, colour);
    }

    fn disc(&self, centre: DVec2, radius: f64, colour: Color) {
        let centre = self.pixel(centre);
        draw_circle(centre.x, centre.y, self.pixels(radius), colour);
    }

    fn pixel(&self, point: DVec2) -> Vec2 {
        self.origin + vec2(self.pixels(point.x), -self.pixels(point.y))
    }

    fn pixels(&self, length: f64) -> f32 {
        length as f32 * self.scale
    }
}

fn scores(duel: &Duel) -> String {
    let [yours, theirs] = [YOU, NPC].map(|id| duel.world().fighters()[id].tally.kills);
    let score = format!("You {yours} : {theirs} NPC    holding: {}", duel.you().weapon.name());
    if duel.is_shadow {
        return format!("{score}    it is YOUR SHADOW");
    } else if !duel.is_learning_npc {
        return score;
    }
    let aim = if duel.leads_linearly { "LINEAR LEAD" } else { "FORECASE" };
    let [learned, linear] = duel.marksmanship.map(|tally| format!("{}/{}", tally.hits, tally.shots));
    format!("{score}    it aims by {aim}    its hits: forecase {learned}, linear lead {linear}")
}
