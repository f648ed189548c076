//! The examples that `fit/actions.py` learns from. Every number is one signed byte, and a feature is in 32nds.

use super::ActionForecast;
use crate::actions::experts::features::{ACTION_FEATURES, ActionFeatures, SCENE_FEATURES, SceneFeatures, to_byte};
use crate::actions::experts::neighbourhood::{NEIGHBOURS, Neighbourhood};
use crate::actions::experts::query::Query;
use crate::actions::experts::shortlist::{SHORTLIST, Shortlist};
use crate::actions::experts::similarity::Differences;
use crate::actions::intake::scene::Mode;

#[doc(hidden)]
impl ActionForecast<'_> {
    /// The names of the scene's features, of an action's, and of the differences between scenes.
    pub const EXAMPLE_NAMES: [&'static [&'static str]; 3] =
        [SceneFeatures::NAMES, ActionFeatures::NAMES, Differences::NAMES];

    /// The question for so many `frames` ahead, or else the next change, given its `answer`: whether play is placed, the
    /// shortlist's length, the answer's place or −1, the scene's features, and each place's. Turns give none.
    pub fn shortlist_example(&self, frames: Option<usize>, answer: &str) -> Option<Vec<i8>> {
        let shortlist = Shortlist::new(&self.example_query(frames)?, &self.knowledge.memory);
        let entries = shortlist.entries();
        let place = entries.iter().position(|entry| self.names.name(entry.action) == answer);
        let mut example =
            vec![(shortlist.mode == Mode::Placed).into(), entries.len() as i8, place.map_or(-1, |at| at as i8)];
        example.extend(shortlist.scene.into_iter().chain(entries.iter().flat_map(|entry| entry.features)).map(to_byte));
        example.resize(3 + SCENE_FEATURES + SHORTLIST * ACTION_FEATURES, 0);
        Some(example)
    }

    /// For each neighbour: 1 if it gives the `answer`, −1 if another and 0 if none, then how its scene differs.
    pub fn neighbour_example(&self, frames: Option<usize>, answer: &str) -> Option<Vec<i8>> {
        let (query, scene) = (self.example_query(frames)?, &self.neighbourhood.scene);
        let mut example = Vec::new();
        Neighbourhood::each_near(scene, &self.knowledge.memory.cases, |_, then, future| {
            example
                .push(query.answer(future).map_or(0, |action| if self.names.name(action) == answer { 1 } else { -1 }));
            example.extend(Differences::between(scene, then).to_array().map(to_byte));
        });
        example.resize(NEIGHBOURS * (1 + Differences::NAMES.len()), 0);
        Some(example)
    }

    fn example_query(&self, frames: Option<usize>) -> Option<Query<'_>> {
        (!self.clock.takes_turns).then(|| match frames {
            Some(frames) => Query::ahead(self.neighbourhood, self.clock, self.config, frames as f32),
            None => Query::change(self.neighbourhood, self.clock),
        })
    }
}
