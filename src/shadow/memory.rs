//! The frames that a shadow keeps. They come and go in clips, each of which is a case of a library.

use super::ShadowConfig;
use super::controls::{Inputs, MAX_INPUTS};
use super::speeds::Speeds;
use crate::SettingError;
use crate::cases::{CaseId, Library, LibraryConfig, Maintenance};
use crate::index::Neighbour;
use crate::stitch::{Database, End, Ground, Sample, Tail};

/// Frames in a clip.
const CLIP: u32 = 32;
/// The clips near a new one that may make room for it.
const NEIGHBOURS: usize = 4;
/// The most that one transition credits a clip with: a mismatch that starts to show.
const MAX_CREDIT: f32 = 1.0;

/// Where one player's next frame goes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Recorder {
    tail: Tail,
    /// The clip that is being filled, and how many frames it has.
    clip: Option<(CaseId, u32)>,
}

#[derive(Clone, Debug)]
pub(super) struct Memory {
    pub database: Database,
    /// The inputs on the way to each frame.
    pub inputs: Vec<Inputs>,
    pub speeds: Speeds,
    /// Keyed by the level, place and velocity at which a clip starts. A clip's slot gives the numbers of its frames.
    clips: Library<7, (), ()>,
    /// Seconds of play that have been watched.
    pub clock: f64,
}

impl Memory {
    pub fn new(config: &ShadowConfig) -> Result<Self, SettingError> {
        let capacity = config.capacity / CLIP as usize;
        let library =
            LibraryConfig { capacity, views_per_case: 1, novelty: 0.0, seed: config.seed, ..Default::default() };
        let frames = capacity * CLIP as usize;
        Ok(Self {
            database: Database::new(frames, Ground::new(2 * frames), config.memory as f32),
            inputs: vec![[0.0; MAX_INPUTS]; frames],
            speeds: Speeds::default(),
            clips: Library::new(library, Maintenance::default())?,
            clock: 0.0,
        })
    }

    /// Adds a frame, which starts a run if its `seconds` are 0.
    pub fn push(&mut self, recorder: &mut Recorder, sample: Sample, inputs: &Inputs) {
        let before = self.database.last_of(&recorder.tail).filter(|_| sample.seconds > 0.0);
        let velocity = before.map(|id| (sample.position - self.database.frame(id).position) / sample.seconds);
        self.speeds.add(velocity.unwrap_or_default().length());
        if let Some(speed) = self.speeds.usual.filter(|&speed| speed != self.database.speed()) {
            self.database.set_speed(speed);
        }
        self.clock += f64::from(sample.seconds);
        let open = recorder.clip.filter(|&(_, filled)| filled < CLIP);
        let open = open.and_then(|(clip, filled)| Some((self.clips.resolve(clip)?, filled)));
        let Some((slot, filled)) = open.or_else(|| Some((self.open_clip(&sample, velocity.unwrap_or_default())?, 0)))
        else {
            return self.end(recorder, End::Lost);
        };
        recorder.clip = Some((self.clips.handle(slot), filled + 1));
        self.database.push(&mut recorder.tail, slot * CLIP + filled, sample);
        self.inputs[(slot * CLIP + filled) as usize] = *inputs;
    }

    pub fn end(&mut self, recorder: &mut Recorder, end: End) {
        self.database.end(&mut recorder.tail, end);
    }

    /// The slot of a new and empty clip; `None` if its key has overflowed.
    fn open_clip(&mut self, sample: &Sample, velocity: glam::Vec3) -> Option<u32> {
        let ([x, y, z], [dx, dy, dz]) = (sample.position.to_array(), velocity.to_array());
        let (key, mut weights) = ([sample.level.into(), x, y, z, dx, dy, dz], [1.0 / self.database.speed(); 7]);
        weights[0] = 1.0;
        let (mut found, mut neighbours) = ([Neighbour::default(); NEIGHBOURS], [(CaseId::default(), 0.0); NEIGHBOURS]);
        for (entry, near) in neighbours.iter_mut().zip(self.clips.nearest(&key, &weights, &mut found)) {
            // Two clips that start alike go on differently, so each is novel.
            *entry = (self.clips.handle(near.id), near.distance_squared.max(f32::EPSILON));
        }
        let case = self.clips.offer(self.clock, &key, (), (), &neighbours).ok()?.case()?;
        let slot = self.clips.resolve(case)?;
        (slot * CLIP..(slot + 1) * CLIP).for_each(|id| self.database.remove(id));
        Some(slot)
    }

    /// Notes that a segment from the frame `id` was chosen, and how much more the next best would have cost.
    pub fn credit(&mut self, id: u32, advantage: f32) {
        self.clips.mark_used(id / CLIP, self.clock);
        self.clips.add_credit(self.clips.handle(id / CLIP), advantage.min(MAX_CREDIT));
    }

    /// The number of each frame, oldest clip first.
    pub fn ids(&self) -> impl Iterator<Item = u32> {
        let ids = self.clips.ids().flat_map(|slot| slot * CLIP..(slot + 1) * CLIP);
        ids.filter(|&id| self.database.frame(id).run != 0)
    }
}
