//! Each action's log odds before any online learning.

use super::fitted::{PLACED, UNPLACED};
use crate::actions::experts::shortlist::{SHORTLIST, Shortlist};
use crate::actions::intake::scene::Mode;
use crate::actions::memory::question::Question;
use crate::learn::lanes::wide;

/// The least lead, in log odds, of an action on which all neighbours agree. The networks were fitted to people, and
/// trust counts, which are kept by the beat. Only cases know the very frame of a rhythm that never varies.
const UNANIMOUS_LEAD: f32 = 2.0;

/// The log odds of each entry against all that are not on the shortlist.
pub fn priors(shortlist: &Shortlist) -> [f32; SHORTLIST] {
    let (entries, mut priors) = (shortlist.entries(), [0.0; SHORTLIST]);
    if shortlist.mode.takes_turns() && !matches!(shortlist.question, Question::Between(_)) {
        let rest = (1.0 - entries.iter().map(|entry| entry.chance).sum::<f32>()).max(1e-3);
        priors.iter_mut().zip(entries).for_each(|(prior, entry)| *prior = libm::logf((entry.chance + 1e-6) / rest));
        return priors;
    }
    let networks = if shortlist.mode == Mode::Placed { &PLACED } else { &UNPLACED };
    let is_change = shortlist.question == Question::Change;
    let others = if is_change { &networks.change } else { &networks.other };
    wide(
        #[inline(always)]
        || {
            let start = others.start(&shortlist.scene);
            for (place, entry) in entries.iter().enumerate() {
                priors[place] = if place == 0 && !is_change {
                    networks.stay.score(networks.stay.start(&shortlist.scene), &entry.features)
                } else {
                    others.score(start, &entry.features)
                };
            }
        },
    );
    if let Some(place) = shortlist.unanimous {
        let rivals = priors[..entries.len()].iter().enumerate().filter(|&(other, _)| other != place);
        priors[place] = priors[place].max(rivals.fold(0.0, |best, (_, &prior)| prior.max(best)) + UNANIMOUS_LEAD);
    }
    priors
}
