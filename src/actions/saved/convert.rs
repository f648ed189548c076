//! Between memory and its saved records.

use super::records::{FutureRecord, PlayRecord, SceneRecord, TallyRecord};
use crate::Label;
use crate::actions::ActionConfig;
use crate::actions::intake::measures::Measures;
use crate::actions::intake::scene::{Mode, Scene};
use crate::actions::memory::Memory;
use crate::actions::memory::context::Context;
use crate::actions::memory::counts::Tally;
use crate::actions::memory::future::Future;
use crate::actions::memory::owners::Owners;

/// By their saved numbers.
const MODES: [Mode; 4] = [Mode::Placed, Mode::Unplaced, Mode::Turn, Mode::Reply];

impl From<&Memory> for PlayRecord {
    fn from(memory: &Memory) -> Self {
        Self {
            owners: memory.owners.iter().map(|(_, owner)| (owner.player, owner.joined)).collect(),
            cases: memory.cases.stored(|_, scene, future| (scene.into(), future.into())),
            counts: memory.counts.iter().map(TallyRecord::from).collect(),
        }
    }
}

impl PlayRecord {
    /// The memory of a predictor that knows so many `actions`.
    pub fn open(self, config: &ActionConfig, actions: usize) -> Result<Memory, String> {
        let mut memory = Memory::new(config);
        memory.owners = Owners::of(self.owners)?;
        memory.cases.restore(self.cases, |(scene, future)| {
            let scene = Scene::from(scene);
            (scene.key(), scene, future.into())
        })?;
        self.counts.into_iter().for_each(|tally| memory.counts.insert(tally.into()));
        memory.rebuild_profiles(actions);
        Ok(memory)
    }
}

impl From<&Scene> for SceneRecord {
    fn from(scene: &Scene) -> Self {
        Self {
            owner: scene.owner,
            changes: numbers(scene.changes),
            steps: numbers(scene.steps),
            rival_steps: numbers(scene.rival_steps),
            context: scene.context.0,
            held: scene.held,
            measures: scene.measures.0,
            mode: scene.mode as u8,
        }
    }
}

impl From<SceneRecord> for Scene {
    fn from(record: SceneRecord) -> Self {
        Self {
            owner: record.owner,
            changes: record.changes.map(Label),
            steps: record.steps.map(Label),
            rival_steps: record.rival_steps.map(Label),
            context: Label(record.context),
            held: record.held,
            measures: Measures(record.measures),
            mode: mode(record.mode),
        }
    }
}

impl From<&Future> for FutureRecord {
    fn from(&Future { actions, starts, known }: &Future) -> Self {
        Self { actions: numbers(actions), starts, known }
    }
}

impl From<FutureRecord> for Future {
    fn from(FutureRecord { actions, starts, known }: FutureRecord) -> Self {
        Self { actions: actions.map(Label), starts, known }
    }
}

impl From<&Tally> for TallyRecord {
    fn from(&Tally { context, total, actions, counts }: &Tally) -> Self {
        let Context { lookahead, mode, shape, owner, number, labels, setting } = context;
        let (mode, labels, setting, actions) = (mode as u8, numbers(labels), setting.0, numbers(actions));
        Self { lookahead, mode, shape, owner, number, labels, setting, total, actions, counts }
    }
}

impl From<TallyRecord> for Tally {
    fn from(record: TallyRecord) -> Self {
        let TallyRecord { lookahead, shape, owner, number, total, counts, .. } = record;
        let (mode, labels, setting) = (mode(record.mode), record.labels.map(Label), Label(record.setting));
        let context = Context { lookahead, mode, shape, owner, number, labels, setting };
        Self { context, total, actions: record.actions.map(Label), counts }
    }
}

fn mode(number: u8) -> Mode {
    MODES[usize::from(number) % MODES.len()]
}

fn numbers<const N: usize>(labels: [Label; N]) -> [u16; N] {
    labels.map(|label| label.0)
}
