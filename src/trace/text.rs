//! Text on its way in from users' files, and out to their spreadsheets.

use std::borrow::Cow;

/// Reads a text file: UTF-8, or whatever its byte-order mark says. An error names the file.
#[cfg(feature = "arena")]
pub(crate) fn read_text(path: impl AsRef<std::path::Path>) -> std::io::Result<String> {
    let path = path.as_ref();
    let in_file = |error: std::io::Error| std::io::Error::new(error.kind(), format!("{}: {error}", path.display()));
    let bytes = std::fs::read(path).map_err(in_file)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// A name as a CSV cell that stays text: an apostrophe goes before what a spreadsheet would run as a formula.
///
/// The trace reader takes the apostrophe off again.
pub fn as_text(name: &str) -> Cow<'_, str> {
    if needs_guard(name) { format!("'{name}").into() } else { name.into() }
}

/// Undoes [`as_text`].
pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|name| needs_guard(name)).unwrap_or(cell)
}

fn needs_guard(name: &str) -> bool {
    // A name that looks guarded already is guarded again, or reading would change it.
    let name = name.trim_start_matches('\'');
    let is_negative_number = || name.strip_prefix('-').is_some_and(|rest| rest.bytes().all(|b| b.is_ascii_digit()));
    name.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_negative_number()
}

/// A name without the spaces, and the invisible characters, that files leave round it.
pub(super) fn unpadded(name: &str) -> &str {
    name.trim_matches(|c: char| c.is_whitespace() || c == '\0' || c == '\u{feff}')
}
