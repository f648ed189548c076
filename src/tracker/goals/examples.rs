//! What `fit/` reads of the goal predictor.

use super::features::{GeometryFeatures, ShortlistFeatures, SiteFeatures, TagFeatures};
use crate::{Label, Tracker};

#[doc(hidden)]
impl Tracker {
    /// The ranker's features and the shortlist's, each as `Group.name`.
    pub fn goal_feature_names() -> [Vec<String>; 2] {
        let named = |group: &str, names: &[&str]| names.iter().map(|name| format!("{group}.{name}")).collect();
        let ranker: [Vec<_>; 3] = [
            named("Geometry", GeometryFeatures::NAMES),
            named("Site", SiteFeatures::NAMES),
            named("Tag", TagFeatures::NAMES),
        ];
        [ranker.concat(), named("Shortlist", ShortlistFeatures::NAMES)]
    }

    /// A goal's number.
    pub fn goal_label(&self, tag: &str) -> Option<Label> {
        self.shared.goals.tags().get(tag)
    }

    /// The tags and features of a player's candidates, and of the sites from which they are shortlisted.
    pub fn goal_candidates(&self, player: u64) -> [Vec<(Label, Vec<f32>)>; 2] {
        let (model, level) = (&self.shared.goals, &self.shared.levels.current.goals);
        let player = self.roster.players.get(&player);
        player.map_or_else(Default::default, |player| player.goals.examples(model, level, &player.forecast))
    }
}
