//! Replays a match in one form, and writes the examples for the prior or the reranker, or prints its score.
//!
//! The arguments are `prior|reranker|score TRACE|simulated HORIZON FORM SEED STRIDE OUTPUT|RADIUS [NAVMESH]`. With `names`
//! alone, it prints the names of the features.

mod form;
mod play;
mod routine;
mod simulated;

use std::fs::{self, File};
use std::io::{BufWriter, Write};

use anyhow::{Context, bail};
use forecase::navmesh::Navmesh;
use forecase::trace::Trace;
use forecase::{DVec3, Sighting, Tracker, TrackerConfig, Up};
use form::Form;
use play::Play;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments == ["names"] {
        Tracker::FEATURE_NAMES.iter().for_each(|names| println!("{names}"));
        return Ok(());
    }
    let [part, trace, horizon, form, seed, stride, output, navmesh @ ..] = &arguments[..] else {
        bail!("the arguments are PART TRACE HORIZON FORM SEED STRIDE OUTPUT [NAVMESH]")
    };
    let (horizon, stride): (f64, f64) = (horizon.parse().context("HORIZON")?, stride.parse().context("STRIDE")?);
    let mut random = Pcg32::seed_from_u64(seed.parse().context("SEED")?);
    let trace = (trace != "simulated").then(|| Trace::open(trace)).transpose()?;
    let rows = match &trace {
        Some(trace) => trace.rows().iter().map(|row| trace.sighting(row)).collect(),
        None => simulated::rows(horizon, &mut random),
    };
    let form: Form = form.parse()?;
    let play = Play::new(form.alter(rows, &mut random));
    let navmesh =
        navmesh.first().map(|path| anyhow::Ok(Navmesh::from_obj(&fs::read_to_string(path)?, Up::Z)?)).transpose()?;
    let config = match part.as_str() {
        // The prior sees no case, and a search of few is quick.
        "prior" => TrackerConfig { capacity: 16, neighbours: 1, ..TrackerConfig::default() },
        _ => TrackerConfig::default(),
    };
    let mut blank = Tracker::new(TrackerConfig { horizon, ..config })?;
    blank.set_navmesh(navmesh)?;
    let shown = form.show(&play, &mut random);

    if part == "score" {
        let (radius, mut score) = (output.parse().context("RADIUS")?, Score::default());
        form.replay(&shown, &blank, |tracker, sighting| score.add(tracker, sighting, &play, radius))?;
        let Score { miss, lead_miss, hits, lead_hits, covered, rows, .. } = score;
        println!("{} {} {} {}", miss / lead_miss, hits / rows, lead_hits / rows, covered / rows);
        return Ok(());
    }
    let mut out = BufWriter::new(File::create(output).with_context(|| output.clone())?);
    let mut examples = Vec::new();
    form.replay(&shown, &blank, |tracker, sighting| {
        if random.random_bool(stride.recip()) {
            let truth = |seconds: f64| play.position(sighting.player, sighting.time, seconds);
            let export = if part == "prior" { Tracker::prior_example } else { Tracker::reranker_example };
            examples.extend(export(tracker, sighting.player, &truth).into_iter().flatten().flat_map(f32::to_le_bytes));
        }
    })?;
    out.write_all(&examples)?;
    Ok(out.flush()?)
}

#[derive(Default)]
struct Score {
    miss: f64,
    lead_miss: f64,
    hits: f64,
    lead_hits: f64,
    covered: f64,
    rows: f64,
    seen: std::collections::BTreeMap<u64, f64>,
}

impl Score {
    /// Scores a sighting that follows another without a break, against linear lead from those two.
    fn add(&mut self, tracker: &Tracker, sighting: &Sighting, play: &Play, radius: f64) {
        let (player, time, horizon) = (sighting.player, sighting.time, tracker.config().horizon);
        let ahead = (horizon / play.tick).round().max(1.0) * play.tick;
        let follows = self.seen.insert(player, time).is_some_and(|last| time - last < 1.5 * play.tick);
        let points = [-play.tick, 0.0, ahead].map(|seconds| play.position(player, time, seconds));
        let (Some(forecast), [Some(before), Some(now), Some(then)]) = (tracker.forecast(player), points) else {
            return;
        };
        if follows && player != Tracker::player_number("ball") {
            let lead: DVec3 = now + (now - before) * (ahead / play.tick);
            let miss = forecast.position_in(horizon).distance(then);
            (self.miss, self.lead_miss, self.rows) =
                (self.miss + miss, self.lead_miss + lead.distance(then), self.rows + 1.0);
            self.hits += f64::from(forecast.aim_in(horizon, radius).distance(then) < radius);
            self.lead_hits += f64::from(lead.distance(then) < radius);
            self.covered += f64::from(miss <= forecast.radius_in(horizon, 0.9));
        }
    }
}
