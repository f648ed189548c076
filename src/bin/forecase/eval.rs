//! `forecase eval`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, bail, ensure};
use forecase::arena::{Contender, Method, Settings};
use forecase::eval::{Exposure, Learning, Outcomes, Progress, Study, Sweep, TracePlan};
use forecase::report::Replay;
use forecase::trace::Trace;
use forecase::{SettingError, Tracker, TrackerConfig, Up};
use rayon::prelude::*;

use crate::destination::Content;
use crate::flags::{self, SweepArgs, TableArgs};
use crate::game::{self, GameArgs};
use crate::input::{self, MemoryArgs, TraceArgs};
use crate::{output, progress};

/// What the columns of each section mean.
const LEGENDS: [(&str, &str); 4] = [
    ("Movement", "error: mean miss as a share of linear lead's; cover: share inside the 90% radius"),
    ("Paths", "ade, fde: mean and final miss; best: of the sampled paths; nll: negative log-likelihood"),
    ("Actions", "accuracy at the horizon and of the next different action; ece: calibration error"),
    ("Goals", "accuracy 1 s before a goal, and at every row (behaviour); ece: calibration error"),
];

#[derive(clap::Args)]
pub struct Args {
    /// Traces (CSV or DM2) or folders of them; `-` is standard input
    #[arg(value_name = "TRACE", required_unless_present = "experiment")]
    traces: Vec<PathBuf>,
    /// How near an aim point must be to hit [default: the distance that players cover in 0.125 s]
    #[arg(long, value_name = "DISTANCE", value_parser = input::positive, allow_negative_numbers = true)]
    hit_radius: Option<f64>,
    /// Any of none, linear, circular, damped, kalman, gun, paper and tracker [default: all]
    #[arg(long, alias = "method", value_name = "NAMES", value_delimiter = ',')]
    methods: Vec<Method>,
    /// Every method starts from nothing every 30 s
    #[arg(long)]
    cold: bool,
    /// Each entity is seen for 0.4 to 2 s, then hidden for 1 to 10 s
    #[arg(long)]
    glimpses: bool,
    /// Scores whole paths, after this many ticks are seen [default: 8]
    #[arg(long, value_name = "TICKS")]
    seen: Option<usize>,
    /// Scores whole paths of this many ticks [default: 12]
    #[arg(long, value_name = "TICKS")]
    predicted: Option<usize>,
    /// Scores whole paths, and the best of this many [default: 20]
    #[arg(long, value_name = "PATHS")]
    samples: Option<usize>,
    /// Scores whole paths, with any of online, frozen and leave-one-out [default: online]
    #[arg(long, value_name = "PROTOCOLS", value_delimiter = ',', value_parser = flags::named::<Learning>)]
    learning: Vec<Learning>,
    /// Prints a row for each trace, instead of means
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    sweep: SweepArgs,
    #[command(flatten)]
    results: TableArgs,
    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    reading: TraceArgs,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    let experiment = args.sweep.open()?;
    let named = named_files(&args, &experiment.traces)?;
    let paths: Vec<_> = named.iter().flat_map(|(_, files)| files.clone()).collect();
    args.reading.fall_back_on(&experiment.traces);
    let inputs = paths.iter().chain(&args.sweep.experiment).chain(&args.game.navmesh);
    let model: Option<Tracker> = args.memory.load(inputs, &[(args.results.report.as_ref(), Content::Page)])?;
    let up = args.game.up(model.as_ref(), &mut args.reading)?;
    let exposure =
        Exposure { cold: args.cold || experiment.traces.cold, glimpses: args.glimpses || experiment.traces.glimpses };
    ensure!(
        !exposure.cold || args.memory.save.is_none(),
        "--cold keeps nothing that it learns, so there is no model to --save"
    );

    let plan = &experiment.traces;
    let windows = TracePlan {
        seen: args.seen.or(plan.seen),
        predicted: args.predicted.or(plan.predicted),
        samples: args.samples.or(plan.samples),
        learning: if args.learning.is_empty() { &plan.learning } else { &args.learning }.clone(),
        ..TracePlan::default()
    }
    .windows();
    ensure!(windows.is_none() || args.memory.save.is_none(), "scoring whole paths keeps no model to --save");

    let chosen = [&args.methods[..], &experiment.traces.methods, &Method::ALL];
    let methods = chosen.into_iter().find(|methods| !methods.is_empty()).unwrap_or_default();
    let usual = Settings::default();
    let settings = Settings { horizon: model.as_ref().map_or(usual.horizon, |model| model.config().horizon), ..usual };
    let combinations = experiment.sweep.settings(settings)?;
    check_memory(&args, methods, &experiment.sweep, combinations.len())?;
    let navmesh = args.game.open_navmesh(up)?;
    let is_plain = model.is_none() && navmesh.is_none() && up == Up::Z && args.game.level.is_none();
    let contender = |method: Method| {
        if method != Method::Tracker || is_plain {
            return method.into();
        }
        let (model, level, navmesh) = (model.clone(), args.game.level.clone(), navmesh.clone());
        Contender::new(method.name(), move |settings| {
            let mut tracker = match model.clone() {
                Some(model) => game::at_horizon(model, settings.horizon)?,
                None => new_tracker(settings, up)?,
            };
            game::enter_level(&mut tracker, level.as_deref(), navmesh.clone())?;
            Ok(tracker)
        })
    };
    let study = Study {
        contenders: methods
            .iter()
            .enumerate()
            .filter(|(at, m)| !methods[..*at].contains(m))
            .map(|(_, &m)| contender(m))
            .collect(),
        hit_radius: args.hit_radius.or(experiment.traces.hit_radius),
        sweep: experiment.sweep,
        exposure,
        windows,
        settings,
    };

    let open = |(name, files): &(String, Vec<PathBuf>)| Ok((name.clone(), args.reading.open_joined(files)?));
    let traces: Vec<anyhow::Result<_>> = named.par_iter().map(open).collect();
    let traces = traces.into_iter().collect::<Result<Vec<_>, _>>()?;
    let (outcomes, learned) = score(&study, &traces, args.memory.save.is_some())?;
    print(&args, &outcomes, traces.len())?;
    if let Some(learned) = learned {
        args.memory.save(&learned)?;
    }
    args.results.write_report(|| {
        let title = paths[0].file_stem().unwrap_or_default().to_string_lossy();
        let page = Replay::new(&traces[0].1, &title).settings(combinations[0]).hit_radius(study.hit_radius);
        let page = model.iter().fold(page, Replay::model);
        let scope = if traces.len() > 1 { format!(", over all {} traces", traces.len()) } else { String::new() };
        let sections = outcomes.sections().into_iter();
        Ok(sections.fold(page, |page, (name, table)| page.table(&format!("{name}{scope}"), table)).to_html()?)
    })
}

fn new_tracker(settings: &Settings, up: Up) -> Result<Tracker, SettingError> {
    Tracker::new(TrackerConfig { up, ..settings.tracker_config() })
}

/// Each trace's name and files. An experiment's scenes lie in the folder that is given, or else beside the experiment.
fn named_files(args: &Args, plan: &TracePlan) -> anyhow::Result<Vec<(String, Vec<PathBuf>)>> {
    if plan.scenes.is_empty() {
        let files = files(if args.traces.is_empty() { &plan.files } else { &args.traces })?;
        return Ok(files.into_iter().map(|file| (file.display().to_string(), vec![file])).collect());
    }
    ensure!(plan.files.is_empty(), "give `files` or `scenes` under [traces], not both");
    let folder = match &args.traces[..] {
        [] => args.sweep.experiment.as_deref().and_then(Path::parent).unwrap_or(Path::new("")),
        [folder] if folder.is_dir() => folder,
        _ => bail!("the experiment names its scenes, so give only the folder that holds their files"),
    };
    let scene = |(name, files): &(String, Vec<PathBuf>)| {
        ensure!(!files.is_empty(), "the scene `{name}` has no files");
        Ok((name.clone(), files.iter().map(|file| folder.join(file)).collect()))
    };
    plan.scenes.iter().map(scene).collect()
}

/// The files among `places`, and the traces in the folders among them, in order of name.
fn files(places: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    ensure!(!places.is_empty(), "no traces: name them as arguments, or as `files` under [traces] in the experiment");
    let mut files = Vec::new();
    for place in places {
        if !place.is_dir() {
            files.push(place.clone());
            continue;
        }
        let inside = fs::read_dir(place).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut inside: Vec<PathBuf> = inside.with_context(|| format!("cannot read {}", place.display()))?;
        inside.retain(|path| {
            input::is_named_as_trace(path) && !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".")
        });
        inside.sort();
        ensure!(!inside.is_empty(), "{} holds no .csv, .tsv or .dm2 file", place.display());
        files.extend(inside);
    }
    Ok(files)
}

fn check_memory(args: &Args, methods: &[Method], sweep: &Sweep, combinations: usize) -> anyhow::Result<()> {
    let (loads, saves) = (args.memory.load.is_some(), args.memory.save.is_some());
    ensure!(!(loads || saves) || methods.contains(&Method::Tracker), "--load and --save need the method `tracker`");
    ensure!(
        !saves || combinations == 1,
        "--save keeps one model, but there are {combinations} combinations of settings"
    );
    let changes_model = Sweep { horizon: Vec::new(), views: Vec::new(), ..sweep.clone() } != Sweep::default();
    ensure!(
        !(loads && changes_model),
        "a loaded model keeps its own capacity, k and eviction; leave out those or --load"
    );
    Ok(())
}

/// Runs the study. With `keeps`, it also gives the trackers of all traces, merged in order.
fn score(study: &Study, traces: &[(String, Trace)], keeps: bool) -> anyhow::Result<(Outcomes, Option<Tracker>)> {
    let (bar, trackers) = (progress::bar("scoring", 0), Mutex::new(BTreeMap::new()));
    let outcomes = study.run_with(traces, |news| match news {
        Progress::Planned(rows) => bar.set_length(rows as u64),
        Progress::Scored(rows) => bar.inc(rows as u64),
        Progress::Finished(trace, predictor) if keeps => {
            let learned = predictor.as_tracker().map(|tracker| (trace, tracker.clone()));
            trackers.lock().expect("no holder of the lock panics").extend(learned);
        }
        _ => {}
    })?;
    let mut trackers = trackers.into_inner()?.into_values();
    let mut merged = trackers.next();
    if let Some(merged) = &mut merged {
        trackers.try_for_each(|tracker| merged.merge(&tracker))?;
        merged.end_match();
    }
    Ok((outcomes, merged))
}

fn print(args: &Args, outcomes: &Outcomes, traces: usize) -> anyhow::Result<()> {
    if args.each {
        return args.results.print(&outcomes.each());
    } else if args.results.json || args.results.csv {
        return args.results.print(&outcomes.summary());
    }
    output::to_stdout(|out| {
        let all = outcomes.all();
        write!(out, "{} s ahead", span(all.iter().map(|outcome| outcome.seconds)))?;
        if all.iter().any(|outcome| outcome.score.movement.is_some()) {
            write!(out, ", hit radius {}", span(all.iter().map(|outcome| outcome.hit_radius)))?;
        }
        if traces > 1 {
            write!(out, "; means of {traces} traces, with 95% intervals")?;
        }
        writeln!(out)?;
        for (name, table) in outcomes.sections() {
            let legend = LEGENDS.iter().find(|legend| legend.0 == name).map_or("", |legend| legend.1);
            writeln!(out, "\n{name} ({legend})\n{table}")?;
        }
        Ok(())
    })
}

/// The one value, or the least and the greatest.
fn span(values: impl Iterator<Item = f64>) -> String {
    let (low, high) = values.fold((f64::INFINITY, 0.0), |(low, high), value| (value.min(low), value.max(high)));
    if low < high { format!("{low} to {high}") } else { high.to_string() }
}
