//! `forecase convert`: any recording as plain trace CSV.

use std::path::PathBuf;

use forecase::trace::CsvWriter;

use crate::destination::{self, Content};
use crate::input::TraceArgs;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// A Quake 2 demo, or CSV in any form that forecase reads; - is standard input
    file: PathBuf,
    /// Writes here instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: TraceArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    destination::check([&args.file], [], &[(args.output.as_ref(), Content::Recording)])?;
    let stream = args.reading.stream(&args.file)?;
    output::to_file_or_stdout(args.output.as_deref(), |out| {
        let mut writer = CsvWriter::new(out, stream.columns().iter())?;
        args.reading.each_frame(&args.file, stream, |trace, frame| {
            Ok(frame.iter().try_for_each(|row| writer.write(&trace.record(row)))?)
        })?;
        Ok(writer.flush()?)
    })
}
