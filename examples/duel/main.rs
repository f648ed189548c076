//! A duel against an NPC that learns how you move: `cargo run --release --example duel`.

mod draw;
mod game;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use forecase::arena::{Controls, DVec2, Weapon, World};
use forecase::eval::{MapName, OpponentName};
use macroquad::prelude::*;

use draw::Screen;
use game::Duel;

/// After a stall, the game skips time rather than racing to catch up.
const LONGEST_FRAME: f64 = 0.25;

/// Move with WASD or the arrows, aim with the mouse and click to fire
#[derive(Parser)]
struct Args {
    /// Fights a scripted player, such as strafer, or clone:TRACE, instead of the learning NPC
    #[arg(long, value_name = "NAME")]
    opponent: Option<OpponentName>,
    /// yard, rooms, open, or a map file
    #[arg(long, default_value = "yard")]
    map: MapName,
    /// A new file for the trace of the duel [default: the first unused duel-N.csv]
    #[arg(long, value_name = "FILE.csv")]
    record: Option<PathBuf>,
    /// Seeds the spawns and the opponent
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let unused = || (1..).map(|number| PathBuf::from(format!("duel-{number}.csv"))).find(|path| !path.exists());
    let path = args.record.clone().or_else(unused).expect("some number is unused");
    let prepare = || {
        anyhow::ensure!(!path.exists(), "{} exists already; give --record a new name", path.display());
        // Find out now, and not after the duel, whether the trace can be written.
        anyhow::Context::with_context(std::fs::File::create_new(&path), || format!("cannot write {}", path.display()))?;
        std::fs::remove_file(&path)?;
        Duel::new(args.map.open()?, args.opponent.as_ref().map(OpponentName::open).transpose()?, args.seed)
    };
    let duel = match prepare() {
        Ok(duel) => duel,
        Err(error) => {
            eprintln!("error: {error:#}");
            return ExitCode::FAILURE;
        }
    };
    let window =
        Conf { window_title: "forecase duel".into(), window_width: 1120, window_height: 800, ..Conf::default() };
    macroquad::Window::from_config(window, async move {
        let trace = play(duel).await.finish();
        match std::fs::File::create_new(&path).and_then(|file| trace.write_csv(file)) {
            Ok(()) => println!(
                "To fight your clone: cargo run --release --example duel -- --opponent {:?}",
                format!("clone:{}", path.display())
            ),
            Err(error) => {
                eprintln!("error: cannot write {}: {error}", path.display());
                std::process::exit(1);
            }
        }
    });
    ExitCode::SUCCESS
}

/// Runs the world at its fixed rate, and draws between its ticks, until the person leaves.
async fn play(mut duel: Duel) -> Duel {
    prevent_quit();
    let (mut shows_forecast, mut owed, mut clicked) = (true, 0.0, false);
    while !is_quit_requested() && !is_key_pressed(KeyCode::Escape) {
        shows_forecast ^= is_key_pressed(KeyCode::F);
        if is_key_pressed(KeyCode::L) {
            duel.switch_aim();
        }
        if is_key_pressed(KeyCode::T) {
            duel.switch_shadow();
        }
        // A click that falls between two ticks still counts.
        clicked |= is_mouse_button_pressed(MouseButton::Left);
        let screen = Screen::fit(duel.world().map());
        owed += f64::from(get_frame_time()).min(LONGEST_FRAME);
        while owed >= World::TICK {
            owed -= World::TICK;
            duel.tick(controls(&duel, &screen, std::mem::take(&mut clicked)));
        }
        screen.draw(&duel, owed / World::TICK, shows_forecast);
        next_frame().await;
    }
    duel
}

fn controls(duel: &Duel, screen: &Screen, clicked: bool) -> Controls {
    let held = |keys: [KeyCode; 2]| f64::from(keys.into_iter().any(is_key_down));
    let movement = DVec2::new(
        held([KeyCode::D, KeyCode::Right]) - held([KeyCode::A, KeyCode::Left]),
        held([KeyCode::W, KeyCode::Up]) - held([KeyCode::S, KeyCode::Down]),
    );
    let mut weapons = [KeyCode::Key1, KeyCode::Key2, KeyCode::Key3].into_iter().zip(Weapon::ALL);
    let you = duel.you();
    Controls {
        fire: clicked || is_mouse_button_down(MouseButton::Left),
        jump: is_key_down(KeyCode::Space),
        duck: is_key_down(KeyCode::C),
        weapon: weapons.find(|(key, _)| is_key_down(*key)).map(|(_, weapon)| weapon),
        ..Controls::steer(you, movement.normalize_or_zero(), screen.mouse() - you.position)
    }
}
