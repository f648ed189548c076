//! The colours of lines, so that a method looks the same wherever it is drawn.

/// These two also stand out on the replay's dark stage.
pub(super) const TRACKER: &str = "#3b8bf6";
pub(super) const LINEAR: &str = "#ee8013";
const GREY: &str = "#8a93a6";

const NAMED: [(&str, &str); 11] = [
    ("tracker", TRACKER),
    ("linear", LINEAR),
    ("linear lead", LINEAR),
    ("gun", "#0d9f7c"),
    ("paper", "#c2479b"),
    ("kalman", "#5b3cc4"),
    ("circular", "#b08900"),
    ("damped", "#1fb9c9"),
    ("none", "#57606f"),
    // The two sides of an imitation, whose page shows no methods.
    ("player", TRACKER),
    ("agent", LINEAR),
];
/// For everything else, which must not be taken for a method.
const OTHERS: [&str; 8] = ["#1e293b", "#d1403f", "#6aa312", "#8a5a2b", "#e88fb4", "#0e5f73", "#a78bdb", "#7f1d4e"];

/// Hands out the colours of one chart.
#[derive(Default)]
pub(super) struct Palette {
    others_taken: usize,
}

impl Palette {
    pub fn colour(&mut self, name: &str, is_reference: bool) -> &'static str {
        match NAMED.iter().find(|(named, _)| *named == name) {
            Some((_, colour)) => colour,
            None if is_reference => GREY,
            None => {
                self.others_taken += 1;
                OTHERS[(self.others_taken - 1) % OTHERS.len()]
            }
        }
    }
}
