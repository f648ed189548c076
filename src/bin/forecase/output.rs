//! Where the commands write: standard output, or a file that is replaced all at once.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;
use std::sync::{Mutex, Once};

use forecase::model::{Model, replace_file};
use forecase::trace::TraceError;

use crate::destination::folder_of;

/// What a shell reports for a command that was interrupted.
const INTERRUPTED: i32 = 130;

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
        Some(path) => to_file(path, write).map_err(|error| {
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

/// The long work goes to a file with no name, which the system removes however the process ends.
fn to_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if path.exists() && !path.is_file() {
        return replace_file(path, write);
    }
    let mut draft = BufWriter::new(tempfile::tempfile_in(folder_of(&target))?);
    write(&mut draft)?;
    let mut draft = draft.into_inner()?;
    draft.rewind()?;
    Ok(uninterrupted(|| replace_file(path, |out| io::copy(&mut draft, out).map(drop)))?)
}

/// Makes Ctrl-C wait for `work`, which has a temporary file to rename.
fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    static WORKING: Mutex<()> = Mutex::new(());
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // This fails where the caller has chosen to ignore a signal, as `nohup` does, and that choice stands.
        _ = ctrlc::try_set_handler(|| {
            let _idle = WORKING.lock();
            std::process::exit(INTERRUPTED);
        });
    });
    let _working = WORKING.lock();
    work()
}

/// Saves a model.
pub fn model_to_file(path: &Path, model: &impl Model) -> anyhow::Result<()> {
    to_file_or_stdout(Some(path), |out| Ok(out.write_all(&model.to_bytes()?)?))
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
