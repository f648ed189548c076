//! Where the commands write: standard output, or a file that is replaced all at once.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use forecase::model::replace_file;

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
        Some(path) => replace_file(path, write).with_context(|| format!("cannot write {}", path.display())),
        None => to_stdout(write),
    }
}

/// Refuses a destination that is one of `inputs`, a folder, or in no folder. Call it before long work.
pub fn check_destination(path: &Path, inputs: &[impl AsRef<Path>]) -> anyhow::Result<()> {
    let shown = path.display();
    ensure!(!path.is_dir(), "cannot write {shown}: it is a folder");
    if let Ok(target) = fs::canonicalize(path) {
        let is_input = inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target));
        ensure!(!is_input, "cannot write {shown}: it is also an input; choose another name");
    } else if let Some(folder) = path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        bail!("cannot write {shown}: there is no folder {}", folder.display());
    }
    Ok(())
}

fn is_closed_pipe(error: &(dyn std::error::Error + 'static)) -> bool {
    let kind = if let Some(error) = error.downcast_ref::<csv::Error>() {
        if let csv::ErrorKind::Io(cause) = error.kind() { Some(cause.kind()) } else { None }
    } else if let Some(error) = error.downcast_ref::<serde_json::Error>() {
        error.io_error_kind()
    } else {
        error.downcast_ref::<io::Error>().map(io::Error::kind)
    };
    kind == Some(io::ErrorKind::BrokenPipe)
}
