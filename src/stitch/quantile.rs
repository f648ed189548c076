//! A running estimate of the least value that a game really has.

/// The fourth least of the last full hundred values, or the least so far. A few are too low, because of lost packets.
#[derive(Clone, Copy, Debug)]
pub(super) struct LowQuantile {
    pub value: f32,
    least: [f32; 4],
    count: u64,
}

impl Default for LowQuantile {
    fn default() -> Self {
        Self { value: 0.0, least: [f32::MAX; 4], count: 0 }
    }
}

impl LowQuantile {
    const BLOCK: u64 = 100;

    pub fn add(&mut self, value: f32) {
        self.least[3] = self.least[3].min(value);
        self.least.sort_unstable_by(f32::total_cmp);
        self.count += 1;
        if self.count < Self::BLOCK {
            self.value = self.least[0];
        } else if self.count.is_multiple_of(Self::BLOCK) {
            (self.value, self.least) = (self.least[3], Self::default().least);
        }
    }
}
