//! The classifier: fair to a true copy, and sharp against a small fault.

use forecase::eval::{Believability, BelieveConfig, BelieveError, CLIP_SECONDS, Clip, judge_clips};
use forecase::imitate::Recording;
use forecase::trace::Record;

use crate::scenes::{MODEL, PLAYER, altered_duel};

fn clips(recording: &Recording) -> Vec<Clip<'_>> {
    Clip::cut(recording, CLIP_SECONDS)
}

#[test]
fn a_replay_cannot_be_told_from_the_player() {
    assert_eq!(judge_clips(&clips(&PLAYER), &clips(&PLAYER), 0).unwrap().auc, 0.5);
    // Cut at other places, the clips are near-copies, which would leak across ordinary folds.
    let later = altered_duel(|row| (row.time >= 0.5).then_some(row));
    let auc = judge_clips(&clips(&PLAYER), &clips(&later), 0).unwrap().auc;
    assert!((0.38..0.62).contains(&auc), "{auc}");
}

#[test]
fn a_slight_tremor_is_caught_and_named() {
    let shaky = altered_duel(|row| Some(Record { pitch: Some(row.pitch? + 2.0 * libm::sin(row.time * 55.0)), ..row }));
    let verdict = judge_clips(&clips(&PLAYER), &clips(&shaky), 0).unwrap();
    assert!(verdict.auc > 0.9 && verdict.giveaways[0].feature.starts_with("pitch"), "{verdict:?}");
}

#[test]
fn the_agent_passes_better_than_the_bot() {
    let result = Believability::test(&PLAYER, &MODEL, &BelieveConfig::default()).unwrap();
    assert!(result.bot.verdict.auc > 0.9 && result.agent.verdict.auc < result.bot.verdict.auc, "{}", result.table());
}

#[test]
fn too_little_play_is_refused() {
    assert_eq!(judge_clips(&clips(&PLAYER), &clips(&PLAYER)[..3], 0), Err(BelieveError::TooFewClips(3)));
}
