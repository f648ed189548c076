//! The page that shows what an agent learned, and how it plays beside the player.

mod plan;

use std::sync::Arc;

use minijinja::{Value, context};

use self::plan::Plan;
use super::Chart;
use super::page::{render, table_value, trusted};
use crate::eval::Table;
use crate::imitate::{
    Controller, EdgeKind, ImitateError, Likeness, Navigation, Navigator, Play, Recording, Tolerances,
};

/// The shares of the player's match at which the strategy's utilities are shown.
const MOMENTS: [f64; 2] = [0.0, 0.5];
/// The most seconds of routes drawn on each side; more would only fill the level with ink.
const ROUTE_SECONDS: f64 = 180.0;

/// A self-contained page: the graph, the utilities, and the routes and heat maps of `player` and of the agent's `play`.
///
/// It fails if the play is too short to compare.
pub fn imitation_page(navigation: &Arc<Navigation>, player: &Recording, play: &Play) -> Result<String, ImitateError> {
    let agent = Recording::new([&play.trace], navigation.entity())?;
    let likeness = Likeness::measure(player, &agent, Tolerances::for_player(player));
    let plan = Plan::around(player);
    let map = navigation.map();
    let route_seconds = ROUTE_SECONDS.min(player.seconds()).min(agent.seconds());
    let busiest = plan.busiest(player);
    let side = |(name, recording): (&str, &Recording)| {
        context! { name, routes => plan.routes(recording, route_seconds), heat => plan.heat(recording, busiest) }
    };
    let count = |kind| map.edges().iter().filter(|edge| edge.kind == kind).count();
    let values = context! {
        style => trusted(include_str!("imitation.css")),
        entity => navigation.entity(),
        strategy => navigation.strategy().name(),
        learned_seconds => navigation.seconds().round() as u64,
        played_seconds => agent.seconds().round() as u64,
        route_seconds => route_seconds.round() as u64,
        figures => figures(&likeness, play),
        seen => plan.projection.name(),
        plan => plan.frame(),
        ground => plan.ground(player),
        graph => plan.graph(navigation),
        counts => context! {
            waypoints => map.waypoints().len(),
            walks => count(EdgeKind::Walk),
            drops => count(EdgeKind::Drop),
            teleports => count(EdgeKind::Teleport),
            items => map.items().len(),
        },
        moments => moments(navigation, player, &plan),
        sides => [("The player", player), ("The agent", &agent)].map(side),
        speeds => distribution("Speed", "units a second", &player.speeds(), &agent.speeds()),
        turns => distribution("Turn rate", "degrees a second", &player.turn_rates(), &agent.turn_rates()),
        items => (!likeness.pickups.is_empty()).then(|| table_value(&items(navigation, &likeness))),
    };
    Ok(render(include_str!("imitation.html"), values))
}

fn figures(likeness: &Likeness, play: &Play) -> Vec<[String; 3]> {
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let times = |ratio: f64| format!("{ratio:.2}×");
    let blocked = format!("{} of {}", play.blocked, play.steps);
    let figures = [
        (Some(percent(likeness.on_map)), "on the map", "near where somebody has been"),
        (Some(percent(play.blocked as f64 / play.steps as f64)), "steps blocked", &*blocked),
        (likeness.pickup_rate.map(times), "pickups", "of the player's rate"),
        (likeness.item_mix.map(percent), "mix of items", "in common with the player"),
        (Some(percent(likeness.copied)), "recordings", "of its three-second paths"),
        (likeness.breaks.map(times), "spawns, teleports", "of the player's rate"),
    ];
    figures.into_iter().filter_map(|(value, label, note)| Some([value?, label.into(), note.into()])).collect()
}

/// What the strategy wants, after watching the player up to each of a few moments.
fn moments(navigation: &Arc<Navigation>, player: &Recording, plan: &Plan) -> Vec<Value> {
    let frames = MOMENTS.map(|share| (share * player.frame_count() as f64) as usize);
    let mut navigator = Navigator::new(navigation.clone(), 0);
    let mut moments = Vec::new();
    for (frame, state) in player.states().enumerate().take(frames[frames.len() - 1] + 1) {
        navigator.step(state);
        if frames.contains(&frame) {
            let nodes = plan.utilities(navigation, navigator.utilities().collect());
            let seconds = (frame as f64 * player.tick()).round() as u64;
            moments.push(context! { seconds, nodes, player => plan.point(state.position) });
        }
    }
    moments
}

fn distribution(title: &str, unit: &str, player: &[f64], agent: &[f64]) -> Value {
    // The fastest hundredth would stretch the axis.
    let curve = |sorted: &[f64]| -> Vec<(f64, f64)> {
        (0..100).filter_map(|percent| Some((*sorted.get(sorted.len() * percent / 100)?, percent as f64))).collect()
    };
    let chart = Chart::new(title, unit, "% of steps below").y_range(0.0, 100.0);
    chart.line("player", curve(player)).line("agent", curve(agent)).value()
}

fn items(navigation: &Navigation, likeness: &Likeness) -> Table {
    let mut kinds: Vec<_> = likeness.pickups.iter().collect();
    kinds.sort_by(|a, b| b.1[0].total_cmp(&a.1[0]));
    let mut table = Table::default();
    for (name, &[player, agent]) in kinds {
        let places = || navigation.map().items().filter(|item| navigation.names().name(item.kind) == name);
        table.push([
            ("item", name.as_str().into()),
            ("places", places().count().into()),
            ("respawn, s", places().next().map(|item| item.respawn.round() as usize).into()),
            ("player, a minute", player.into()),
            ("agent, a minute", agent.into()),
        ]);
    }
    table
}
