//! Looking for a player who has left sight.
//!
//! The level is cut into `cells`, along the navmesh or else the `open_ground`. A fitted `network` gives each cell's chance
//! at sixteen times, from the way there and the `traffic` that the level's cases show. The `belief` moves between those
//! chances, less what guards have had in `sight`. Lengths are in seconds of travel, from where the player was last seen.

mod belief;
mod cells;
#[cfg(feature = "fit")]
mod export;
mod mesh_ground;
mod network;
mod open_ground;
mod places;
mod sight;
mod traffic;

use glam::{DVec3, Vec3};

use super::Tracker;
use super::world::World;
use crate::SettingError;
use belief::Belief;
use cells::Cells;
use mesh_ground::MeshGround;
use network::{Network, Query};
use open_ground::OpenGround;
pub use places::Place;
use places::Places;
pub use sight::Sight;
use traffic::Traffic;

/// Where a player who has left sight may be, for up to 30 s.
///
/// Keep one for each hunt, and start it again for the next: it keeps its memory.
///
/// ```
/// use forecase::{Search, Sight, Sighting, Tracker};
///
/// let (mut tracker, mut search) = (Tracker::default(), Search::default());
/// for frame in 0..=60 {
///     let time = f64::from(frame) / 60.0;
///     tracker.observe(Sighting::new(time, 1, [5.0 * time, 0.0]))?;
/// }
/// tracker.start_search(&mut search, 1)?;
/// tracker.step_search(&mut search, 3.0, &[Sight::new([0.0, 0.0], 6.0)])?;
/// let places = search.places(2, 3.0)?;
/// assert!(places[0].position.x > 6.0 && places[0].chance >= places[1].chance);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Search {
    origin: Origin,
    traffic: Traffic,
    open_ground: OpenGround,
    cells: Cells,
    network: Network,
    belief: Belief,
    places: Places,
    /// The navmesh's count of door changes, when the belief was last told of them.
    door_changes: Option<u32>,
}

/// The last sighting, from which a search measures.
#[derive(Clone, Copy, Debug, Default)]
struct Origin {
    time: f64,
    /// In the tracker's coordinates.
    position: DVec3,
    pace: f32,
    world: World,
}

impl Origin {
    /// `position` is in the tracker's coordinates.
    fn offset_of(&self, position: DVec3) -> Vec3 {
        (self.world.shortest(position - self.position) / f64::from(self.pace)).as_vec3()
    }

    fn place(&self, offset: Vec3, chance: f32, radius: f64) -> Place {
        let position = self.world.outward(self.position + offset.as_dvec3() * f64::from(self.pace));
        Place { position, chance: f64::from(chance.min(1.0)), radius }
    }
}

impl Search {
    /// The most places that one call of [`places`](Self::places) gives.
    pub const MOST_PLACES: usize = 16;
    /// The seconds for which a search spreads. Later, it only takes in what guards see.
    pub const REACH: f64 = network::TIMES[network::TIMES.len() - 1] as f64;

    /// Up to `count` places to look, the likeliest first: one for each guard. There are none before the search starts.
    ///
    /// Each has the chance that the player is within `radius` of it and of no earlier one, so their chances add up.
    /// Does not allocate.
    pub fn places(&mut self, count: usize, radius: f64) -> Result<&[Place], SettingError> {
        SettingError::check("count", count, 0..=Self::MOST_PLACES, "at most 16")?;
        SettingError::check("radius", radius, f64::MIN_POSITIVE..=f64::MAX, "finite and above 0")?;
        Ok(self.places.choose(&self.cells.all, &self.belief, &self.origin, count, radius))
    }

    /// The whole belief, as up to 4,096 cells whose chances sum to one. Their order holds until the next start.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Place> {
        let cells = self.cells.all.iter().zip(self.belief.chances());
        cells.map(|(cell, chance)| self.origin.place(cell.position, chance, (cell.radius * self.origin.pace).into()))
    }

    /// Tells the next step that one of [`cells`](Self::cells) is seen to be empty, by the game's own test of sight.
    pub fn mark_empty(&mut self, cell: usize) -> Result<(), SettingError> {
        SettingError::check("cell", cell, 0..self.cells.all.len(), "less than the search's count of cells")?;
        self.belief.watch(cell);
        Ok(())
    }
}

/// Searching for a player who has left sight.
impl Tracker {
    /// Starts `search` from the player's latest sighting, with what is known of the level now.
    ///
    /// It allocates only until `search` has grown to fit the level.
    pub fn start_search(&self, search: &mut Search, player: u64) -> Result<(), SettingError> {
        let query = self.survey(search, player)?;
        search.network.predict(&query, &search.cells.all, &search.traffic, &mut search.belief.priors);
        search.belief.start(&search.cells);
        search.places.reserve(search.cells.all.len());
        search.door_changes = None;
        Ok(())
    }

    /// Finds the cells, and all that the network is shown of them.
    fn survey(&self, search: &mut Search, player: u64) -> Result<Query, SettingError> {
        let unseen = || SettingError::new("player", player, "one who has been seen with a position");
        let (forecast, shared) = (self.forecast(player).ok_or_else(unseen)?, &self.shared);
        let origin =
            Origin { time: forecast.time, position: forecast.position, pace: forecast.pace, world: shared.world };
        let player = &self.roster.players[&player];
        search.origin = origin;
        search.traffic.gather(self, player, &origin);
        let mesh = MeshGround::new(shared, &origin);
        match mesh.as_ref().and_then(|mesh| Some((mesh, mesh.node_at(Vec3::ZERO)?))) {
            Some((mesh, start)) => search.cells.spread(mesh, start),
            None => {
                search.open_ground.lay(&search.traffic, forecast.velocity, player.track.flat_axis());
                search.cells.spread(&search.open_ground.over(&search.traffic), 0);
            }
        }
        let query = Query::new(self, player, &origin, &search.traffic, search.cells.is_on_mesh());
        search.network.trace(&search.cells.all, &search.traffic);
        Ok(query)
    }

    /// Brings `search` to the game time `now`, and moves its belief out of the guards' `sights` and of closed doors.
    ///
    /// An earlier time than the last counts as that one. Does not allocate.
    pub fn step_search(&self, search: &mut Search, now: f64, sights: &[Sight]) -> Result<(), SettingError> {
        SettingError::check("now", now, f64::MIN..=f64::MAX, "finite")?;
        sights.iter().try_for_each(Sight::check)?;
        if search.cells.all.is_empty() {
            return Err(SettingError::new("search", "not started", "given to `start_search` first"));
        }
        search.origin.world = self.shared.world;
        let mesh = MeshGround::new(&self.shared, &search.origin);
        if let Some(mesh) = &mesh
            && search.door_changes.replace(mesh.navmesh.door_changes) != Some(mesh.navmesh.door_changes)
        {
            let is_closed = |cell: &cells::Cell| cell.polygon.is_some_and(|polygon| mesh.navmesh.is_closed(polygon));
            search.belief.set_closed(search.cells.all.iter().map(is_closed));
        }
        for sight in sights {
            sight.watch(&search.cells, &search.origin, mesh.as_ref(), &mut search.belief);
        }
        search.belief.step((now - search.origin.time) as f32, &search.cells);
        Ok(())
    }
}
