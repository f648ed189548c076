//! Trace CSV, as programs write it and as people save it.

mod header;
mod layout;
mod lines;
mod number;
mod order;
mod read;
mod units;
mod values;
mod write;

use std::io::Read;

pub(super) use read::CsvReader;
pub use write::CsvWriter;

use super::text::unpadded;
use super::{Column, Problem, ReadOptions, Trace, TraceBuilder, TraceError};

/// The separator that stands for any run of spaces and tabs.
const SPACES: u8 = b' ';
const NAME_THE_ENTITY: &str = "if the file has several players, say where with --column entity=HEADER";

/// Reads to the end. Rows may come in any order.
pub(super) fn read(input: impl Read, options: &ReadOptions) -> Result<Trace, TraceError> {
    let mut builder = TraceBuilder::default();
    let mut reader = CsvReader::new(input, options, &mut builder)?;
    let mut lines = Vec::new();
    while reader.read_row(&mut builder)? {
        lines.push(reader.line());
    }
    if !builder.is_in_order()
        && let Some(row) = order::restart(&builder.trace.rows)
    {
        let name = quoted(builder.trace.entity_name(builder.trace.rows[row].entity));
        let mut text = format!("`time` starts again for {name}; tell the matches apart in a `match` column");
        if reader.assumes_one_player() {
            text = format!("{text}, or {NAME_THE_ENTITY}");
        }
        return Err(reader.on_line(lines[row], Problem::Format(text), Some(Column::Time)));
    }
    let trace = builder.finish();
    trace.tick().map_or(Ok(()), |tick| reader.check_rate(tick))?;
    Ok(trace)
}

fn parser<R: Read>(separator: u8, input: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(input)
}

/// A cell without its padding.
fn clean(cell: &str) -> &str {
    if let [first, .., last] | [first @ last] = cell.as_bytes()
        && first.is_ascii_graphic()
        && last.is_ascii_graphic()
    {
        return cell;
    }
    let trimmed = unpadded(cell);
    // After a space, the parser takes quotes for part of the text.
    let unquoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|_| cell.starts_with(' '));
    unquoted.map_or(trimmed, unpadded)
}

fn is_among(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Whether `cell` is what R, SQL or a spreadsheet writes for an unknown number.
fn is_unknown(cell: &str) -> bool {
    is_among(cell, &["na", "n/a", "#n/a", "null", "none"])
}

/// A user's text within a message: short, and with no control characters.
fn quoted(text: &str) -> String {
    const SHOWN: usize = 100;
    let shown: String = text.chars().take(SHOWN).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}
