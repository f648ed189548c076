//! Where the commands write: standard output, or a file that is replaced all at once.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{bail, ensure};
use forecase::model::replace_file;
use forecase::trace::TraceError;

/// Runs `write` on standard output. A reader that has had enough, as `head` does, ends it quietly.
pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| Ok(out.flush()?)) {
        Err(error) if error.chain().any(is_closed_pipe) => Ok(()),
        result => result,
    }
}

/// Runs `write` on the file at `path`, or on standard output for none or `-`. A failure leaves an old file whole.
pub fn to_file_or_stdout(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    match path.filter(|&path| path != Path::new("-")) {
        Some(path) => replace_file(path, write).map_err(|error| {
            // An error in a streamed input has named its own file.
            if error.is::<TraceError>() { error } else { error.context(format!("cannot write {}", path.display())) }
        }),
        None => to_stdout(write),
    }
}

/// Writes a page or a plot.
pub fn text_to_file(path: &Path, text: &str) -> anyhow::Result<()> {
    to_file_or_stdout(Some(path), |out| Ok(out.write_all(text.as_bytes())?))
}

/// Refuses a destination that is one of `inputs`, a folder, or in no folder. Call it before long work.
pub fn check_destination(path: &Path, inputs: &[impl AsRef<Path>]) -> anyhow::Result<()> {
    let shown = path.display();
    ensure!(!path.is_dir(), "cannot write {shown}: it is a folder");
    let resolved = |path: &Path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    let is_taken = path != Path::new("-") && inputs.iter().any(|input| resolved(input.as_ref()) == resolved(path));
    ensure!(!is_taken, "cannot write {shown}: the command also uses that file; choose another name");
    if let Some(folder) = path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        bail!("cannot write {shown}: there is no folder {}", folder.display());
    }
    Ok(())
}

/// As [`check_destination`], for a model. `--save *.csv` must not cost the first recording.
pub fn check_model_destination(path: &Path, inputs: &[impl AsRef<Path>]) -> anyhow::Result<()> {
    check_destination(path, inputs)?;
    let is_recording = path.exists() && is_named_as_trace(path);
    ensure!(!is_recording, "cannot write {}: it is a recording, not a model; choose another name", path.display());
    Ok(())
}

/// Whether `path` ends as a recording's does.
pub fn is_named_as_trace(path: &Path) -> bool {
    path.extension().is_some_and(|end| ["csv", "tsv", "dm2"].iter().any(|known| end.eq_ignore_ascii_case(known)))
}

/// Tells the user something on standard error.
pub fn note(text: impl Display) {
    // There is nowhere left to report a failure.
    _ = writeln!(io::stderr(), "note: {text}");
}

/// Goes on accepting bytes after its reader has left, so that the work behind them can finish.
pub struct Unclosable<W>(pub W);

impl<W: Write> Write for Unclosable<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).or_else(|error| if is_closed_pipe(&error) { Ok(bytes.len()) } else { Err(error) })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
    }
}

fn is_closed_pipe(error: &(dyn std::error::Error + 'static)) -> bool {
    let kind = if let Some(error) = error.downcast_ref::<csv::Error>() {
        if let csv::ErrorKind::Io(cause) = error.kind() { Some(cause.kind()) } else { None }
    } else {
        error.downcast_ref::<io::Error>().map(io::Error::kind)
    };
    kind == Some(io::ErrorKind::BrokenPipe)
}
