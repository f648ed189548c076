//! Charts and the replay page, as text. `src/report/check` plays the page in a browser.
#![cfg(feature = "report")]

mod charts;
mod replay;
