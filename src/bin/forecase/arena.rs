//! `forecase arena`.

use std::path::PathBuf;

use forecase::arena::{Map, Method, Role, Style, Weapon};
use forecase::eval::{MapName, MatchPlan, MatchResults, MatchRow, Matches, OpponentName};
use forecase::report::{Chart, Replay};
use forecase::trace::Trace;

use crate::destination::{self, Content};
use crate::flags::{SweepArgs, TableArgs};
use crate::{output, progress};

#[derive(clap::Args)]
pub struct Args {
    /// Whom the agents observe: collector, charger, coward, strafer, dodger, walker, switcher, clone:TRACE or
    /// clone:TRACE#ENTITY [default: every scripted player]
    #[arg(long, visible_alias = "opponent", alias = "player", value_name = "NAMES", value_delimiter = ',')]
    players: Vec<OpponentName>,
    /// What the agents do: shoot, chase, cut-off, escort or watch [default: shoot]
    #[arg(long, alias = "agent", value_name = "ROLES", value_delimiter = ',')]
    agents: Vec<Role>,
    /// What drives them: none, linear, circular, damped, kalman, gun, paper or tracker
    /// [default: none,linear,circular,paper,tracker]
    #[arg(long, alias = "method", value_name = "NAMES", value_delimiter = ',')]
    methods: Vec<Method>,
    /// The skills of the tracker's shooter, from 0 to 1 [default: 1]
    #[arg(long, value_name = "LEVELS", value_delimiter = ',', allow_negative_numbers = true)]
    skill: Vec<f64>,
    /// Matches for each row, each with its own seed [default: 20]
    #[arg(long, value_name = "COUNT")]
    seeds: Option<u32>,
    /// The first seed [default: 0]
    #[arg(long, visible_alias = "seed", value_name = "SEED")]
    first_seed: Option<u32>,
    /// The length of a match [default: 180]
    #[arg(long, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// yard, rooms, open, or a map file [default: yard]
    #[arg(long)]
    map: Option<MapName>,
    /// The agent's weapon: blaster, rocket or railgun [default: rocket]
    #[arg(long, value_parser = |name: &str| Weapon::named(name).ok_or("expected blaster, rocket or railgun"))]
    weapon: Option<Weapon>,
    /// The shooter holds its fire while a wall hides the point that it aims at
    #[arg(long)]
    hold_fire: bool,
    /// The scripted players' reaction delay [default: 0.2]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    reaction: Option<f64>,
    /// How unsteady the scripted players are, from 0 to 5 [default: 1]
    #[arg(long, allow_negative_numbers = true)]
    noise: Option<f64>,
    /// The styles that the switcher goes round [default: strafer,collector]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    switch_styles: Vec<Style>,
    /// How long the switcher keeps each style [default: 90]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    switch_every: Option<f64>,
    /// Also scores the naming of the paper's three behaviours
    #[arg(long)]
    behaviours: bool,
    /// Writes one match as trace CSV: the first seed of the tracker's first row, or else of the first row
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    /// Writes the hit rate as a plot: against skill if there are several skills, and otherwise against time
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    sweep: SweepArgs,
    #[command(flatten)]
    results: TableArgs,
}

impl Args {
    fn plan(&self) -> MatchPlan {
        MatchPlan {
            players: self.players.clone(),
            agents: self.agents.clone(),
            methods: self.methods.clone(),
            skill: self.skill.clone(),
            seeds: self.seeds,
            first_seed: self.first_seed,
            seconds: self.seconds,
            map: self.map.clone(),
            weapon: self.weapon,
            hold_fire: self.hold_fire,
            reaction: self.reaction,
            noise: self.noise,
            switch_styles: self.switch_styles.clone(),
            switch_every: self.switch_every,
            behaviours: self.behaviours,
        }
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let experiment = args.sweep.open()?;
    let mut plan = args.plan().or(experiment.arena);
    let outputs =
        [(&args.trace, Content::Recording), (&args.plot, Content::Page), (&args.results.report, Content::Page)];
    let inputs = plan.files_mut().map(|file| &*file).chain(&args.sweep.experiment);
    destination::check(inputs, [], &outputs.map(|(path, content)| (path.as_ref(), content)))?;
    let matches = Matches { sweep: experiment.sweep, ..plan.open()? };
    let shoots = matches.roles.contains(&Role::Shoot);
    anyhow::ensure!(shoots || args.plot.is_none(), "--plot draws hit rates, so --agents must include shoot");

    let results = play(&matches)?;
    args.results.print(&results.table())?;
    if let Some(path) = &args.plot {
        let chart = hit_chart(&matches, &results);
        output::text_to_file(path, &chart.to_svg())?;
    }
    let shown = shown_row(&results);
    if let Some(path) = &args.trace {
        let trace = matches.record(&shown.pairing, matches.seeds.start)?;
        output::to_file_or_stdout(Some(path), |out| Ok(trace.write_csv(out)?))?;
    }
    args.results.write_report(|| {
        let trace = matches.record(&shown.pairing, matches.seeds.start)?;
        let page = replay(&trace, &matches, shown).table("Every match", results.table());
        Ok(if shoots { page.chart(hit_chart(&matches, &results)) } else { page }.to_html()?)
    })
}

/// Plays the matches behind a progress bar.
pub fn play(matches: &Matches) -> anyhow::Result<MatchResults> {
    let bar = progress::bar("playing", matches.pairings()?.len() * matches.seeds.clone().count());
    Ok(matches.run_with(|| bar.inc(1))?)
}

/// The row whose first match is written out and replayed.
pub fn shown_row(results: &MatchResults) -> &MatchRow {
    let is_tracker = |row: &&MatchRow| row.pairing.contender.method() == Some(Method::Tracker);
    results.rows().iter().find(is_tracker).unwrap_or(&results.rows()[0])
}

/// The page for one match of `row`.
pub fn replay<'a>(trace: &'a Trace, matches: &Matches, row: &MatchRow) -> Replay<'a> {
    let corners = |(centre, _)| [centre - Map::SQUARE / 2.0, centre + Map::SQUARE / 2.0];
    let walls = matches
        .map
        .obstacles()
        .map(corners)
        .map(|[low, high]: [forecase::arena::DVec2; 2]| [low.x, low.y, high.x, high.y]);
    Replay::new(trace, &format!("Learning the {}", row.pairing.opponent.name()))
        .walls(walls)
        .follow(Matches::PLAYER)
        .hit_radius(matches.weapon.ballistics().hit_radius)
        .settings(row.pairing.settings)
}

/// The shooters' hit rate: for each player against skill, or for each method against time.
pub fn hit_chart(matches: &Matches, results: &MatchResults) -> Chart {
    /// The curves over time have about this many points.
    const POINTS: f64 = 12.0;
    let shooters: Vec<_> = results.rows().iter().filter(|row| row.pairing.role == Role::Shoot).collect();
    let skilled: Vec<_> = shooters.iter().filter(|row| row.pairing.skill.is_some()).collect();
    if matches.skills.len() > 1 && !skilled.is_empty() {
        let chart = Chart::new("Hit rate against skill", "skill", "share of shots that hit").y_range(0.0, 1.0);
        return skilled.chunks(matches.skills.len()).fold(chart, |chart, rows| {
            let point = |row: &&&MatchRow| Some((row.pairing.skill?, row.estimate(|one| one.whole().hit_rate())?));
            let mut points: Vec<_> = rows.iter().filter_map(point).collect();
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            chart.band(rows[0].pairing.opponent.name(), points)
        });
    }
    let period = forecase::eval::MatchFigures::PERIOD;
    let span = (matches.seconds / POINTS / period).ceil() * period;
    let player = shooters[0].pairing.opponent.name();
    let chart = Chart::new(&format!("Hit rate against the {player}"), "seconds of play", "share of shots that hit");
    let rows: Vec<_> = shooters.iter().filter(|row| row.pairing.opponent.name() == player).collect();
    let methods = rows.chunk_by(|a, b| a.pairing.contender.name() == b.pairing.contender.name()).map(|rows| rows[0]);
    methods.rev().fold(chart.y_range(0.0, 1.0), |chart, row| {
        let starts = (0..).map(|step| f64::from(step) * span).take_while(|start| *start < matches.seconds);
        let point = |start: f64| {
            let middle = (start + matches.seconds.min(start + span)) / 2.0;
            Some((middle, row.estimate(|one| one.during(start..start + span).hit_rate())?))
        };
        chart.band(row.pairing.contender.name(), starts.filter_map(point))
    })
}
