//! The player's habits: what they answer a change of the game's context, or of their rival's action, with.

use rand::RngExt;
use rand_pcg::Pcg32;
use smallvec::SmallVec;

use crate::habits::{Habits, HabitsConfig};
use crate::{Label, Labels, SettingError};

/// Everyone who is watched is one player to the habits. The other number has no events.
pub(super) const POOL: &str = "shadow";
const NOBODY: u64 = 0;
/// The answer of a player who began nothing within this many seconds.
const NOTHING: &str = "(nothing)";
const ANSWER_SECONDS: f64 = 0.8;
/// A guess is acted on if it has held this often, and more often than not.
const FEWEST_OCCASIONS: u32 = 3;
/// A habit's action is kept for its cue if at least this share of its uses answered one.
const RESERVED: f32 = 0.8;
/// The habits are listed again once their events have grown by this share, or by this many.
const RELIST_SHARE: u64 = 4;
const RELIST_EVENTS: u64 = 32;

/// Text that is kept without allocating: a context, and the action of a rival.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Text(SmallVec<[u8; 2 * Labels::MAX_BYTES + 16]>);

impl Text {
    pub fn of(parts: &[&str]) -> Self {
        let mut text = Self::default();
        parts.iter().for_each(|part| text.0.extend_from_slice(part.as_bytes()));
        text
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }

    /// The literals that hold for someone in `context`, whose rival is in the action `rival`.
    pub fn cue(context: &Self, rival: Option<&str>) -> Self {
        let (context, joint) = (context.as_str(), if context.0.is_empty() { "" } else { ";" });
        let rival = rival.filter(|action| !action.contains([';', '(', ')', '=']));
        rival.map_or_else(|| Self::of(&[context]), |action| Self::of(&[context, joint, "rival(", action, ")"]))
    }
}

/// The cue that holds for one entity, and when it began if it has yet to be answered.
#[derive(Clone, Debug, Default)]
pub(super) struct CueWatcher {
    cue: Text,
    since: Option<f64>,
}

/// The cue that holds for one body, and the answer that it is to give at some time.
#[derive(Clone, Debug, Default)]
pub(super) struct Responder {
    cue: Text,
    due: Option<(f64, Label)>,
}

#[derive(Clone, Debug)]
pub(super) struct Cues {
    pub habits: Habits,
    pool: u64,
    /// For each choice: how often it was made, how often in answer to a cue, and the mean seconds that an answer took.
    pub uses: Vec<[f32; 3]>,
    /// The choices that the player makes only on a cue.
    reserved: SmallVec<[Label; 16]>,
    /// The events so far, and the count at which the habits are next listed.
    events: u64,
    next_listing: u64,
}

impl Cues {
    pub fn new(habits: Option<Habits>) -> Result<Self, SettingError> {
        let mut habits =
            habits.map_or_else(|| Habits::new(HabitsConfig { capacity: 256, players: 1, ..Default::default() }), Ok)?;
        let (pool, uses) = (habits.player_named(POOL), vec![[0.0; 3]; Labels::MAX]);
        Ok(Self { habits, pool, uses, reserved: SmallVec::new(), events: 0, next_listing: 0 })
    }

    /// Refuses a context that habits cannot read, with the rival's action beside it.
    pub fn check(&mut self, context: &str) -> Result<(), SettingError> {
        SettingError::check("context", context.len(), ..=Labels::MAX_BYTES, "at most 256 bytes long")?;
        let cue = Text::cue(&Text::of(&[context]), Some("none"));
        let refusal =
            |_| SettingError::new("context", context, "up to 15 literals joined by `;`, such as `attack(sweep)`");
        self.habits.predict(NOBODY, cue.as_str()).map(|_| ()).map_err(refusal)
    }

    /// Notes that `cue` holds at `time`, and the `choice` that the player has just made, if any.
    pub fn watch(&mut self, watcher: &mut CueWatcher, cue: Text, time: f64, choice: Option<Label>, names: &Labels) {
        // A cue that has given way to none may still be answered.
        let is_new = cue != watcher.cue && !cue.0.is_empty();
        if watcher.since.take_if(|since| is_new || time - *since > ANSWER_SECONDS).is_some() {
            self.observe(&watcher.cue, NOTHING);
        }
        if is_new || watcher.since.is_none() {
            *watcher = CueWatcher { cue, since: is_new.then_some(time) };
        }
        let Some(choice) = choice else { return };
        self.uses[choice.index()][0] += 1.0;
        if let Some(since) = watcher.since.take() {
            let [_, answers, delay] = &mut self.uses[choice.index()];
            *answers += 1.0;
            *delay += ((time - since) as f32 - *delay) / *answers;
            self.observe(&watcher.cue, names.name(choice));
        }
    }

    fn observe(&mut self, cue: &Text, answer: &str) {
        // The context was checked as it came, and the rival's action is a label with no punctuation.
        self.events += u64::from(self.habits.observe(self.pool, cue.as_str(), answer).is_ok());
    }

    /// The choice for a body to begin at `time`, when `cue` holds. Below a `skill` of 1, it misses some cues.
    pub fn answer(
        &mut self,
        responder: &mut Responder,
        (cue, time): (Text, f64),
        skill: f32,
        names: &Labels,
        random: &mut Pcg32,
    ) -> Option<Label> {
        if self.events >= self.next_listing {
            self.list_reserved(names);
        }
        if cue != responder.cue && !cue.0.is_empty() {
            let guess = self.habits.predict(self.pool, cue.as_str()).ok().flatten();
            let habit = guess.filter(|guess| guess.count >= FEWEST_OCCASIONS && 2 * guess.count > guess.total);
            let chance = habit.map_or(0.0, |guess| skill * guess.count as f32 / guess.total as f32);
            let choice = habit.and_then(|guess| names.get(guess.action)).filter(|_| random.random::<f32>() < chance);
            let delay = |choice: Label| f64::from(self.uses[choice.index()][2] * (2.0 - skill));
            responder.due = choice.map(|choice| (time + delay(choice), choice));
        }
        responder.cue = cue;
        // The choice shows one frame after it is asked for.
        responder.due.take_if(|(due, _)| time + 0.05 >= *due).map(|(_, choice)| choice)
    }

    fn list_reserved(&mut self, names: &Labels) {
        self.next_listing = self.events + (self.events / RELIST_SHARE).clamp(1, RELIST_EVENTS);
        self.reserved.clear();
        for choice in self.habits.list(self.pool).filter_map(|habit| names.get(habit.action)) {
            let [uses, answers, _] = self.uses[choice.index()];
            if answers >= RESERVED * uses && self.reserved.len() < self.reserved.inline_size() {
                self.reserved.push(choice);
            }
        }
    }

    /// The choices that are not to be made without their cue.
    pub fn reserved(&self) -> &[Label] {
        &self.reserved
    }
}
