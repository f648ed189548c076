//! The one rule for every file that a command writes.
//!
//! An input is never replaced, and neither is a recording or a model by another kind of thing.

use std::fs::{self, File, OpenOptions};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use forecase::model::{Envelope, ModelError};
use forecase::trace::{ReadOptions, TraceStream};
use same_file::Handle;

use crate::input::{is_named_as_trace, is_standard_input};

/// A file is recognised by this many of its first bytes.
const SAMPLE_BYTES: u64 = 1 << 16;

/// What a command writes to a file.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// Trace CSV.
    Recording,
    /// A model of this kind.
    Model(&'static str),
    /// CSV of results, under this header.
    Table(&'static [&'static str]),
    /// HTML or SVG.
    Page,
}

/// Refuses an output that could not be written, or that would cost a file. Call it before long work.
///
/// `loaded` is the model that the command starts from, which the model that it saves may replace.
pub fn check<'a>(
    inputs: impl IntoIterator<Item = &'a PathBuf>,
    loaded: impl IntoIterator<Item = &'a PathBuf>,
    outputs: &[(Option<&PathBuf>, Content)],
) -> anyhow::Result<()> {
    let identities =
        |paths: &mut dyn Iterator<Item = &PathBuf>| paths.map(|path| Identity::of(path)).collect::<Vec<_>>();
    let (inputs, loaded) = (identities(&mut inputs.into_iter()), identities(&mut loaded.into_iter()));
    let printed = Handle::stdout().ok().and_then(Identity::of_handle);
    ensure!(
        printed.is_none_or(|printed| !inputs.contains(&printed) && !loaded.contains(&printed)),
        "standard output goes to a file that the command reads; choose another name"
    );
    let mut written = Vec::new();
    for (path, content) in outputs.iter().filter_map(|&(path, content)| Some((path?, content))) {
        let is_model = matches!(content, Content::Model(_));
        if is_standard_input(path) {
            ensure!(!is_model, "a model is not written to standard output; name a file");
            continue;
        }
        let (identity, shown) = (Identity::of(path), path.display());
        let is_read = inputs.contains(&identity) || (!is_model && loaded.contains(&identity));
        ensure!(!is_read, "cannot write {shown}: the command also uses that file; choose another name");
        ensure!(!written.contains(&identity), "cannot write {shown}: it is named twice; choose another name");
        check_file(path, content).with_context(|| format!("cannot write {shown}"))?;
        written.push(identity);
    }
    Ok(())
}

/// What tells two names of one file from two files.
#[derive(PartialEq)]
enum Identity {
    /// A handle is not kept, since a command may read more files than can be open at once.
    Existing(u64),
    Named(PathBuf),
}

impl Identity {
    fn of(path: &Path) -> Self {
        // Opening a pipe would wait for its writer.
        let handle = if is_standard_input(path) {
            Handle::stdin().ok()
        } else {
            path.is_file().then(|| Handle::from_path(path).ok()).flatten()
        };
        handle.and_then(Self::of_handle).unwrap_or_else(|| {
            let folder = fs::canonicalize(folder_of(path)).unwrap_or_default();
            Self::Named(folder.join(path.file_name().unwrap_or_default()))
        })
    }

    fn of_handle(handle: Handle) -> Option<Self> {
        let is_file = handle.as_file().metadata().ok()?.is_file();
        is_file.then(|| Self::Existing(BuildHasherDefault::<DefaultHasher>::new().hash_one(&handle)))
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn check_file(path: &Path, content: Content) -> anyhow::Result<()> {
    ensure!(!path.is_dir(), "it is a folder");
    ensure!(folder_of(path).is_dir(), "there is no folder {}", folder_of(path).display());
    if !path.is_file() {
        return Ok(());
    }
    OpenOptions::new().write(true).open(path)?;
    let wanted = match content {
        Content::Recording => "a recording".into(),
        Content::Model(kind) => format!("a model of kind `{kind}`"),
        Content::Table(_) => "this command's results".into(),
        Content::Page => "a page".into(),
    };
    let found = match Envelope::read(File::open(path)?) {
        Ok(model) if matches!(content, Content::Model(kind) if kind == model.kind()) => return Ok(()),
        Ok(model) => format!("is a model of kind `{}`", model.kind().escape_debug()),
        Err(ModelError::NotAModel) if content != Content::Recording && may_be_recording(path, content)? => {
            "looks like a recording".into()
        }
        Err(ModelError::NotAModel) => return Ok(()),
        Err(error) => format!("is a model that cannot be read ({error})"),
    };
    bail!("it {found}, not {wanted}; choose another name, or delete it first")
}

/// A recording may need flags that this command was not given, so any rows of numbers count as one.
fn may_be_recording(path: &Path, content: Content) -> anyhow::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(SAMPLE_BYTES).read_to_end(&mut start)?;
    let is_own_table = matches!(content, Content::Table(header) if start.starts_with(header.join(",").as_bytes()));
    let text = start.trim_ascii_start().to_ascii_lowercase();
    if text.is_empty()
        || is_own_table
        || ["<!doctype", "<html", "<svg"].iter().any(|tag| text.starts_with(tag.as_bytes()))
    {
        return Ok(false);
    }
    let rows = start.split(|byte| b"\r\n".contains(byte)).filter(|line| line.iter().any(u8::is_ascii_digit));
    let is_misnamed = is_named_as_trace(path) && !matches!(content, Content::Table(_));
    Ok(rows.count() >= 2 || is_misnamed || TraceStream::new(&start[..], &ReadOptions::default()).is_ok())
}
