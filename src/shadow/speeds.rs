//! The player's usual speed, which is the unit of every length.

/// Bins for each doubling of speed, and doublings on either side of 1.
const PER_OCTAVE: f32 = 8.0;
const OCTAVES: f32 = 40.0;
const BINS: usize = (2.0 * OCTAVES * PER_OCTAVE) as usize;
/// Steps this many bins below the 90th percentile, a fifth of it, are standing still and say nothing of the scale.
const STILL_BINS: usize = 19;
/// A step this many times faster than the 99th percentile is a teleport, once this many steps are known.
const TELEPORT_FACTOR: f32 = 4.0;
const ENOUGH: u64 = 32;

#[derive(Clone, Debug)]
pub(super) struct Speeds {
    counts: Box<[u64; BINS]>,
    total: u64,
    pub usual: Option<f32>,
    /// Anything faster is a teleport.
    pub top: f32,
}

impl Default for Speeds {
    fn default() -> Self {
        Self { counts: Box::new([0; BINS]), total: 0, usual: None, top: f32::INFINITY }
    }
}

impl Speeds {
    pub fn add(&mut self, speed: f32) {
        if speed <= 0.0 {
            return;
        }
        self.counts[(((libm::log2f(speed) + OCTAVES) * PER_OCTAVE) as usize).min(BINS - 1)] += 1;
        self.total += 1;
        if self.total < ENOUGH || self.total.is_multiple_of(ENOUGH) {
            let speed_of = |bin: usize| libm::exp2f((bin as f32 + 0.5) / PER_OCTAVE - OCTAVES);
            self.usual = Some(speed_of(self.quantile(self.quantile(0, 0.9).saturating_sub(STILL_BINS), 0.5)));
            self.top =
                if self.total < ENOUGH { f32::INFINITY } else { TELEPORT_FACTOR * speed_of(self.quantile(0, 0.99)) };
        }
    }

    /// The bin that `share` of the steps from the bin `first` up lie in or below.
    fn quantile(&self, first: usize, share: f64) -> usize {
        let wanted = (share * self.counts[first..].iter().sum::<u64>() as f64).max(1.0);
        let mut sum = 0;
        let reaches = |&bin: &usize| {
            sum += self.counts[bin];
            sum as f64 >= wanted
        };
        (first..BINS).find(reaches).unwrap_or(first)
    }
}
