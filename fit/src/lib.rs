//! What the exporters share.

use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::Context;
use forecase::trace::Trace;

/// Runs `export` on the arguments `TRACE HORIZON OUTPUT`.
pub fn run(export: impl FnOnce(&Trace, f64, &mut dyn Write) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [trace, horizon, output] = &arguments[..] else { anyhow::bail!("the arguments are TRACE HORIZON OUTPUT") };
    let mut out = BufWriter::new(File::create(output).with_context(|| output.clone())?);
    export(&Trace::open(trace)?, horizon.parse().context("HORIZON")?, &mut out)?;
    Ok(out.flush()?)
}
