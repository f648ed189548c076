//! `forecase demo`.

use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;

use forecase::arena::{Method, Style};
use forecase::eval::{MatchRow, Matches};

use crate::arena::{hit_chart, play, replay, shown_row};
use crate::destination::{self, Content};
use crate::output;

const SEEDS: Range<u64> = 0..5;
const SECONDS: f64 = 120.0;
/// The tracker's first and last stretches of each match, in seconds.
const EARLY: Range<f64> = 0.0..10.0;
const LATE: Range<f64> = 60.0..SECONDS;
/// The length of a bar for a hit rate of 100%.
const BAR: f64 = 30.0;
const PLAYERS: [(Style, &str); 3] = [
    (Style::Strafer, "A player who circles the NPC"),
    (Style::Dodger, "A player who dodges its shots"),
    (Style::Walker, "A player who moves at random, and has no habits to learn"),
];

#[derive(clap::Args)]
pub struct Args {
    /// Also writes a page with a replay of the first match
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    destination::check([], [], &[(args.report.as_ref(), Content::Page)])?;
    let matches = Matches {
        opponents: PLAYERS.map(|(style, _)| style.into()).into(),
        contenders: vec![Method::Linear.into(), Method::Tracker.into()],
        seeds: SEEDS,
        seconds: SECONDS,
        ..Matches::default()
    };
    let results = play(&matches)?;
    output::to_stdout(|out| {
        let count = SEEDS.count();
        writeln!(out, "An NPC fires slow rockets at a scripted player, so it must guess where they will be.")?;
        writeln!(out, "It starts knowing nothing. Shots that hit, over {count} matches of {SECONDS} seconds:")?;
        for ((_, description), [linear, tracker]) in PLAYERS.iter().zip(results.rows().as_chunks().0) {
            writeln!(out, "\n{description}")?;
            bar(out, "leading in a straight line", linear, 0.0..SECONDS)?;
            bar(out, &format!("forecase, first {} seconds", EARLY.end), tracker, EARLY)?;
            bar(out, &format!("forecase, after {} seconds", LATE.start), tracker, LATE)?;
        }
        Ok(())
    })?;

    let Some(path) = &args.report else {
        return output::to_stdout(|out| Ok(writeln!(out, "\nTo watch it learn: forecase demo --report demo.html")?));
    };
    let shown = shown_row(&results);
    let trace = matches.record(&shown.pairing, SEEDS.start)?;
    let page =
        replay(&trace, &matches, shown).table("Every match", results.table()).chart(hit_chart(&matches, &results));
    let page = page.to_html()?;
    output::text_to_file(path, &page)?;
    output::to_stdout(|out| Ok(writeln!(out, "\nTo watch it learn, open {} in a browser.", path.display())?))
}

fn bar(out: &mut dyn Write, label: &str, row: &MatchRow, seconds: Range<f64>) -> std::io::Result<()> {
    let periods = row.matches.iter().map(|one| one.during(seconds.clone()));
    let (hits, shots) = periods.fold((0, 0), |(hits, shots), period| (hits + period.hits, shots + period.shots));
    let share = f64::from(hits) / f64::from(shots.max(1));
    writeln!(out, "  {label:<30} {:>3.0}% {}", share * 100.0, "█".repeat((share * BAR).round() as usize))
}
