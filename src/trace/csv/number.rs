//! Numbers with a decimal point or a decimal comma, and perhaps grouped thousands.

use super::quoted;

const MARKS: [char; 2] = ['.', ','];
const POINT: usize = 0;
const COMMA: usize = 1;
const GROUP_DIGITS: usize = 3;

/// Reads one file's numbers. `1,234` could be a fraction or thousands; the numbers before it decide.
#[derive(Default)]
pub(super) struct Numbers {
    /// Whether each mark has been seen where it can only be decimal.
    proven: [bool; 2],
    /// The first doubtful number with each mark, and whether the mark was taken as decimal.
    doubtful: [Option<(String, bool)>; 2],
    plain: String,
}

impl Numbers {
    /// The number in `cell`, or why there is none.
    pub fn parse(&mut self, cell: &str) -> Result<f64, String> {
        if let Ok(number) = cell.parse()
            && (self.proven[POINT] || !cell.contains('.'))
        {
            return Ok(number);
        }
        let not_a_number = || format!("{} is not a number", quoted(cell));
        let unsigned = cell.strip_prefix(['-', '−', '+']).unwrap_or(cell);
        let (whole, fraction) = self.split(cell, unsigned)?;
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        if !is_digits(whole) && !is_grouped(whole) {
            return Err(not_a_number());
        }
        self.plain.clear();
        self.plain.extend(cell.starts_with(['-', '−']).then_some('-'));
        self.plain.extend(whole.chars().filter(char::is_ascii_digit));
        self.plain.push('.');
        self.plain.push_str(fraction);
        self.plain.parse().map_err(|_| not_a_number())
    }

    /// Refuses a file in which nothing settled what `1,234` means. Semicolons go with decimal commas.
    pub fn finish(&self, separator: u8) -> Result<(), String> {
        match &self.doubtful {
            [point, Some((cell, _))] if self.proven == [false; 2] && (separator != b';' || point.is_some()) => {
                Err(ambiguous(cell))
            }
            _ => Ok(()),
        }
    }

    /// The parts before and after the decimal mark.
    fn split<'a>(&mut self, cell: &str, unsigned: &'a str) -> Result<(&'a str, &'a str), String> {
        let Some(last) = unsigned.rfind(MARKS) else { return Ok((unsigned, "")) };
        let (whole, fraction) = (&unsigned[..last], &unsigned[last + 1..]);
        let mark = if unsigned[last..].starts_with('.') { POINT } else { COMMA };
        let decimal = if whole.contains(MARKS[mark]) {
            false
        } else if is_grouped(unsigned) {
            let decimal = self.is_decimal(mark);
            self.doubtful[mark].get_or_insert_with(|| (cell.to_owned(), decimal));
            decimal
        } else {
            self.proven[mark] = true;
            for (mark, doubtful) in self.doubtful.iter().enumerate() {
                if let Some((earlier, _)) = doubtful.as_ref().filter(|(_, decimal)| *decimal != self.is_decimal(mark)) {
                    return Err(format!("beside {}, the earlier {}", quoted(cell), ambiguous(earlier)));
                }
            }
            true
        };
        Ok(if decimal { (whole, fraction) } else { (unsigned, "") })
    }

    fn is_decimal(&self, mark: usize) -> bool {
        self.proven[mark] || !self.proven[1 - mark]
    }
}

/// Whether `text` is like `12,345,678`, with one kind of separator throughout.
fn is_grouped(text: &str) -> bool {
    let is_separator = |c: &char| ['.', ',', '\'', '’'].contains(c) || c.is_whitespace();
    let Some(separator) = text.chars().find(|c| !c.is_ascii_digit()).filter(is_separator) else { return false };
    let mut groups = text.split(separator);
    let leads = groups.next().is_some_and(|first| (1..=GROUP_DIGITS).contains(&first.len()) && !first.starts_with('0'));
    leads && groups.all(|group| group.len() == GROUP_DIGITS && group.bytes().all(|byte| byte.is_ascii_digit()))
}

fn ambiguous(cell: &str) -> String {
    format!("{} could be a fraction or thousands; save the file without thousands separators", quoted(cell))
}
