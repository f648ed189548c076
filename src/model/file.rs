//! Replaces a file all at once, or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Gives `path` the bytes that `write` writes. If anything fails, a file already there is left whole.
///
/// A symbolic link is followed, and the old file's permissions are kept. A device or pipe is written directly.
pub fn replace_file<E: From<io::Error>>(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        Ok(out.flush()?)
    };
    // Opening the old file refuses one that is read-only, which a rename would replace.
    let (target, permissions) = match OpenOptions::new().write(true).open(&path) {
        Ok(old) if old.metadata()?.is_file() => (fs::canonicalize(path)?, Some(old.metadata()?.permissions())),
        Ok(device) => return fill(&device),
        Err(error) if error.kind() == io::ErrorKind::NotFound => (std::path::absolute(path)?, None),
        Err(error) => return Err(error.into()),
    };
    let folder = target.parent().unwrap_or(&target);
    // `create_new` gives the usual permissions, where a temporary file would be private.
    let draft = tempfile::Builder::new().prefix(".forecase-").make_in(folder, |draft| File::create_new(draft))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    fill(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(&target).map_err(|failure| failure.error)?;
    Ok(())
}
