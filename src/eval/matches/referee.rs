//! One match of an experiment, and its referee.

use std::collections::VecDeque;

use glam::DVec2;

use super::behaviour_scorer::BehaviourScorer;
use super::{MatchError, MatchFigures, Matches, Pairing};
use crate::Skill;
use crate::arena::{Fighter, Map, Predictor, Role, Settings, Style, TrackingAgent, World};

/// The fighters' places in the world.
const PLAYER: usize = 0;
const AGENT: usize = 1;
/// Forecasts are scored half a second ahead, whatever the horizon, so that horizons can be compared.
const SCORED_TICKS: usize = World::RATE as usize / 2;
/// The cosine of 60°: a player who is running this straight at the agent when caught was cut off.
const HEAD_ON: f64 = 0.5;
/// An escort is abreast when it is this near, and no more than a body behind.
const ABREAST: f64 = 2.0 * Map::SQUARE;

/// Plays the match, showing `watch` the world before every tick.
pub(super) fn play(
    matches: &Matches,
    pairing: &Pairing,
    seed: u64,
    mut watch: impl FnMut(&World),
) -> Result<MatchFigures, MatchError> {
    let (world_seed, mut seeds) = World::seeds(seed);
    let [player_seed, agent_seed, enemy_seed] = std::array::from_fn(|_| seeds.next().expect("seeds never run out"));
    let mut world = World::new(matches.map.clone(), pairing.role.entrants(matches.weapon), world_seed);
    let mut player = pairing.opponent.build(&matches.temperament, player_seed)?;
    let mut enemy = Style::Walker.player(enemy_seed);
    let predictor = pairing.contender.build(&Settings { seed: agent_seed, ..pairing.settings })?;
    let skill = Skill::new(pairing.skill.unwrap_or(1.0), agent_seed);
    let mut agent = TrackingAgent::new(pairing.role, PLAYER, predictor).skill(skill).hold_fire(matches.hold_fire);
    let mut behaviours = matches.behaviours.then(BehaviourScorer::new);
    let mut referee = Referee { figures: MatchFigures::new(matches.seconds), forecasts: VecDeque::new() };

    while world.time() < matches.seconds {
        watch(&world);
        if let Some(behaviours) = &mut behaviours {
            behaviours.observe(&world.senses(PLAYER), &mut referee.figures);
        }
        world.play(&mut [&mut *player, &mut agent, &mut enemy]);
        if let Some(cause) = agent.failure().cloned() {
            return Err(MatchError::Predictor { method: pairing.contender.name().into(), seed, cause });
        }
        referee.score_forecast(&world, agent.predictor());
        match pairing.role {
            Role::Shoot => referee.count_shots(&world),
            Role::Chase | Role::CutOff => referee.count_catch(&mut world, pairing.role),
            Role::Escort => referee.judge_escort(&world),
            Role::Watch => {}
        }
    }
    Ok(MatchFigures { library: agent.predictor().library(), ..referee.figures })
}

struct Referee {
    figures: MatchFigures,
    /// The forecasts that have not yet come due, oldest first.
    forecasts: VecDeque<Option<DVec2>>,
}

impl Referee {
    /// The predictor last saw the player one tick ago, before the world moved.
    fn score_forecast(&mut self, world: &World, predictor: &dyn Predictor) {
        let player = &world.fighters()[PLAYER];
        if !player.is_alive() || player.events.spawned {
            return self.forecasts.clear();
        }
        let forecast = predictor.position_in(PLAYER as u64, SCORED_TICKS as f64 * World::TICK);
        self.forecasts.push_back(forecast.map(|place| place.truncate()));
        if self.forecasts.len() == SCORED_TICKS
            && let Some(forecast) = self.forecasts.pop_front().flatten()
        {
            let period = self.figures.period_at(world.time());
            period.forecasts += 1;
            period.missed_by += forecast.distance(player.position);
        }
    }

    fn count_shots(&mut self, world: &World) {
        for missile in world.missiles().iter().filter(|missile| missile.owner == AGENT && missile.spent) {
            let period = self.figures.period_at(missile.fired_at);
            period.shots += 1;
            period.hits += u32::from(missile.victim.is_some());
        }
    }

    /// After a catch, the agent starts again from a spawn.
    fn count_catch(&mut self, world: &mut World, role: Role) {
        let (player, agent) = (&world.fighters()[PLAYER], &world.fighters()[AGENT]);
        if role.has_caught(agent, player) {
            let towards = (agent.position - player.position).normalize_and_length().0;
            self.figures.catches += 1;
            self.figures.cut_offs += u32::from(player.velocity.dot(towards) > HEAD_ON * Fighter::SPEED);
            world.respawn(AGENT);
        }
    }

    fn judge_escort(&mut self, world: &World) {
        let (player, agent) = (&world.fighters()[PLAYER], &world.fighters()[AGENT]);
        let offset = agent.position - player.position;
        let keeps_up = offset.dot(player.velocity.normalize_or_zero()) >= -2.0 * Fighter::RADIUS;
        if player.is_alive() {
            self.figures.escorted += World::TICK;
            self.figures.abreast += if offset.length() <= ABREAST && keeps_up { World::TICK } else { 0.0 };
        }
    }
}
