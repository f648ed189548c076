//! The memory of a time-delay network.

/// The last `TAPS` values of `N` signals, newest first, as the tail of a [`Shape`](super::Shape)'s input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DelayLine<const N: usize, const TAPS: usize>([[f32; N]; TAPS]);

impl<const N: usize, const TAPS: usize> DelayLine<N, TAPS> {
    /// A line on which `signals` have always held.
    pub fn filled(signals: [f32; N]) -> Self {
        Self([signals; TAPS])
    }

    /// Adds the present and drops the oldest tap.
    pub fn push(&mut self, signals: [f32; N]) {
        if let Some(oldest) = self.0.last_mut() {
            *oldest = signals;
            self.0.rotate_right(1);
        }
    }

    /// The signals at each tap, newest first.
    pub fn taps(&self) -> &[[f32; N]; TAPS] {
        &self.0
    }
}

impl<const N: usize, const TAPS: usize> Default for DelayLine<N, TAPS> {
    fn default() -> Self {
        Self::filled([0.0; N])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_delay_line_keeps_the_newest_first() {
        let mut line = DelayLine::<1, 3>::filled([9.0]);
        line.push([1.0]);
        line.push([2.0]);
        assert_eq!(line.taps(), &[[2.0], [1.0], [9.0]]);
    }
}
