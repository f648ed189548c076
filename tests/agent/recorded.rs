//! The figures in the docs, on real duels. Run with `--ignored --nocapture`.
//!
//! To be quick, the slower ones take a few players whom nothing was tuned on. `FORECASE_ALL_PLAYERS=1` takes everyone.

use std::path::PathBuf;
use std::sync::Arc;

use forecase::eval::{Believability, BelieveConfig, Table};
use forecase::imitate::agent::{AgentConfig, AgentModel};
use forecase::imitate::combat::{Combat, CombatConfig, CombatScore, WeaponScore};
use forecase::imitate::reactive::{ReactiveConfig, Reflexes};
use forecase::imitate::{Likeness, Recording, Tolerances};
use forecase::learn::nets::LearnerKind;
use forecase::trace::Trace;
use rayon::prelude::*;

use crate::scenes::{mean, split};

const FEW: [&str; 3] = ["cpma_cpm15_duel_1", "q2_q2rdm2_duel_1", "cpma_pukka3tourney2_duel_3"];

/// Measures both players of `few` matches, or of all; prints each, and returns the means.
fn measure<const N: usize>(
    few: Option<usize>,
    names: [&str; N],
    figures: impl Fn(&Recording) -> [f64; N] + Sync,
) -> [f64; N] {
    let folder =
        PathBuf::from(std::env::var_os("FORECASE_MATCHES").expect("set FORECASE_MATCHES")).join("traces/shooter");
    let mut files: Vec<PathBuf> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    if let Some(few) = few.filter(|_| std::env::var_os("FORECASE_ALL_PLAYERS").is_none()) {
        files = FEW[..few].iter().map(|name| folder.join(name).with_extension("csv")).collect();
    }
    let players: Vec<(&PathBuf, &str)> = files.iter().flat_map(|file| [(file, "p1"), (file, "p2")]).collect();
    let row = |&(file, entity): &(&PathBuf, &str)| {
        let player = Recording::new(&[Trace::open(file).unwrap()], entity).unwrap();
        (format!("{} {entity}", file.file_stem().unwrap().display()), figures(&player))
    };
    let mut rows: Vec<(String, [f64; N])> = players.par_iter().map(row).collect();
    let means = std::array::from_fn(|column| mean(rows.iter().map(|(_, row)| row[column])));
    rows.push(("mean".into(), means));
    let mut table = Table::default();
    for (player, row) in rows {
        table.push([("player", player.into())].into_iter().chain(names.into_iter().zip(row.map(Into::into))));
    }
    println!("{table}");
    means
}

fn score(player: &Recording, config: &CombatConfig) -> CombatScore {
    let (learned, held_out) = split(player);
    Combat::learn(&learned, config).unwrap().score(&learned, &held_out).unwrap()
}

#[test]
#[ignore = "needs recorded matches"]
fn aim_fire_and_weapon_are_like_the_players() {
    let names = [
        "aim",
        "squares",
        "repeat",
        "miss",
        "own miss",
        "fire",
        "no history",
        "weapons",
        "own",
        "switches",
        "own switches",
    ];
    let [aim, least_squares, _, miss, own_miss, fire, forgetful, overlap, own_overlap, switches, own_switches] =
        measure(None, names, |player| {
            let with = score(player, &CombatConfig::default());
            let without = score(player, &CombatConfig { firing_history: false, ..Default::default() });
            let WeaponScore { overlap, own_overlap, switches, own_switches, .. } = with.weapon.unwrap();
            let [miss, own_miss, fire, forgetful] =
                [with.miss, with.own_miss, with.fire_auc, without.fire_auc].map(Option::unwrap);
            [
                with.aim,
                with.aim_least_squares,
                with.aim_repeated,
                miss,
                own_miss,
                fire,
                forgetful,
                overlap,
                own_overlap,
                switches,
                own_switches,
            ]
        });
    assert!(aim <= 0.88 * least_squares && (0.7..1.4).contains(&(miss / own_miss)));
    assert!(fire >= 0.93 && forgetful >= 0.88);
    assert!(overlap >= own_overlap - 0.05 && switches <= own_switches);
}

#[test]
#[ignore = "needs recorded matches"]
fn the_default_learners_are_the_best() {
    let names = ["view", "view repeated", "velocity", "velocity repeated", "aim", "fire", "weapons"];
    let means = LearnerKind::ALL.map(|kind| {
        println!("{kind}");
        measure(Some(1), names, |player| {
            let (learned, held_out) = split(player);
            let reflexes =
                Reflexes::learn(&learned, &ReactiveConfig { learner: kind, seed: 0 }).unwrap().score(&held_out);
            let combat = score(player, &CombatConfig { aim: kind, fire: kind, weapon: kind, ..Default::default() });
            let (fire, weapons) = (combat.fire_auc.unwrap(), combat.weapon.unwrap().overlap);
            [
                reflexes.view,
                reflexes.view_repeated,
                reflexes.velocity,
                reflexes.velocity_repeated,
                combat.aim,
                fire,
                weapons,
            ]
        })
    });
    let (reactive, combat) = (ReactiveConfig::default(), CombatConfig::default());
    // Each default, its column, and whether more is better. A few players leave room for 2% of luck.
    for (default, column, sign) in
        [(reactive.learner, 0, -1.0), (combat.aim, 4, -1.0), (combat.fire, 5, 1.0), (combat.weapon, 6, 1.0)]
    {
        let own = means[default as usize][column];
        assert!(means.iter().all(|other| sign * (other[column] - own) < 0.02 * own), "{}", names[column]);
    }
}

#[test]
#[ignore = "needs recorded matches"]
fn the_whole_agent_beats_the_bot_and_gets_around_like_the_player() {
    let names = ["agent", "bot", "own half", "on map", "pickups", "mix", "speeds", "turns", "copied", "breaks", "fire"];
    let [agent, bot, _, on_map, pickups, mix, speeds, turns, copied, breaks, fire] =
        measure(Some(3), names, |player| {
            let model = Arc::new(AgentModel::learn(player, &AgentConfig::default()).unwrap());
            let result = Believability::test(player, &model, &BelieveConfig::default()).unwrap();
            let like = Likeness::measure(player, &result.agent.play, Tolerances::for_player(player));
            // Where the player has none of something, there is nothing to fall short of.
            let [pickups, mix, breaks] =
                [like.pickup_rate, like.item_mix, like.breaks].map(|figure| figure.unwrap_or(1.0));
            let firing = |play: &Recording| mean(play.states().map(|state| state.fire.into()));
            let fire = firing(&result.agent.play) / firing(player);
            let (agent, bot, own_half) = (result.agent.verdict.auc, result.bot.verdict.auc, result.own_half.auc);
            [
                agent,
                bot,
                own_half,
                like.on_map,
                pickups,
                mix,
                like.speed_distance,
                like.turn_distance,
                like.copied,
                breaks,
                fire,
            ]
        });
    assert!(on_map >= 0.97 && (0.7..=1.3).contains(&pickups) && mix >= 0.75 && (0.7..=1.3).contains(&fire));
    assert!(speeds <= 0.1 && turns <= 0.1 && copied <= 0.1 && breaks <= 1.5);
    // A guard against getting worse: the agent scores about 0.70, and a person about 0.57.
    assert!(agent <= 0.75 && bot > 0.9);
}
