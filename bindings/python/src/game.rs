//! A match in the arena, with the players that Python names.

use forecase::arena::{Controls, Entrant, Map, Method, Player, Role, Settings, Style, TrackingAgent, Weapon, World};
use forecase::eval::Matches;
use pyo3::prelude::*;

use crate::convert::{invalid, refuse};

const MOST_FIGHTERS: usize = 256;

pub struct Game {
    pub world: World,
    /// `None` for a fighter that the caller steers.
    players: Vec<Option<Box<dyn Player>>>,
    /// The second fighter's role, in a match by the rules of `forecase arena`.
    role: Option<Role>,
}

impl Game {
    /// With a `role`, the two `players` are the player and the agent of `forecase arena`.
    pub fn new(players: &[Option<String>], map: &str, weapon: &str, seed: u64, role: Option<Role>) -> PyResult<Self> {
        if !(2..=MOST_FIGHTERS).contains(&players.len()) {
            return Err(refuse("len(players)", players.len(), "from 2 to 256"));
        }
        let map = match Map::built_in(map) {
            Some(map) => map,
            None if map.contains('\n') => map.parse().map_err(invalid)?,
            None => return Err(refuse("map", map, "yard, rooms, open, or the lines of a map")),
        };
        let weapon = weapon_named(weapon)?;
        let equals = || vec![Entrant { weapon, ..Entrant::new("") }; players.len()];
        let mut entrants = role.map_or_else(equals, |role| role.entrants(weapon));
        entrants.iter_mut().zip(1..).for_each(|(entrant, number)| entrant.name = format!("p{number}"));

        let (world_seed, seeds) = World::seeds(seed);
        let enemy = Some(Style::Walker.name().to_owned());
        let names = players.iter().chain([&enemy]).take(entrants.len());
        let players = names.zip(seeds).enumerate();
        let players = players.map(|(id, (name, seed))| name.as_ref().map(|name| player(name, id, seed)).transpose());
        Ok(Self { players: players.collect::<PyResult<_>>()?, world: World::new(map, entrants, world_seed), role })
    }

    /// The role with which `forecase arena` would play `players`, if they are a scripted style and an agent.
    pub fn role_of(players: &[Option<String>]) -> Option<Role> {
        let [Some(player), Some(agent)] = players else { return None };
        player.parse::<Style>().ok().and(agent.split_once(':')?.0.parse().ok())
    }

    /// `steering` gives the controls of any fighter that the caller steers in this tick.
    pub fn step(&mut self, steering: impl Fn(usize) -> Option<Controls>) {
        let controls = self.players.iter_mut().enumerate().map(|(id, player)| {
            let own = player.as_mut().map(|player| player.act(&self.world.senses(id)));
            steering(id).or(own).unwrap_or_default()
        });
        let controls: Vec<_> = controls.collect();
        self.world.step(&controls);
        if self.role.is_some_and(|role| role.has_caught(&self.world.fighters()[1], &self.world.fighters()[0])) {
            self.world.respawn(1);
        }
    }
}

/// A scripted style, or `role:method` for an agent that tracks the first other fighter.
fn player(name: &str, id: usize, seed: u64) -> PyResult<Box<dyn Player>> {
    let Some((role, method)) = name.split_once(':') else {
        return Ok(Box::new(name.parse::<Style>().map_err(unknown)?.player(seed)));
    };
    let settings = Settings { seed, ..Matches::default().settings };
    let predictor = method.parse::<Method>().map_err(unknown)?.build(&settings).map_err(invalid)?;
    Ok(Box::new(TrackingAgent::new(role.parse().map_err(unknown)?, usize::from(id == 0), predictor)))
}

fn unknown(error: impl std::fmt::Display) -> PyErr {
    invalid(format_args!("`players`: {error}"))
}

pub fn weapon_named(name: &str) -> PyResult<Weapon> {
    Weapon::named(name).ok_or_else(|| refuse("weapon", name, "blaster, rocket or railgun"))
}
