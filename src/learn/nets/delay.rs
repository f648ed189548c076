//! The memory of a time-delay network.

/// The last `TAPS` values, newest first. It is always full, and can be copied without allocating.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DelayLine<T, const TAPS: usize>([T; TAPS]);

impl<T: Copy, const TAPS: usize> DelayLine<T, TAPS> {
    /// A line on which `value` has always held.
    pub fn filled(value: T) -> Self {
        Self([value; TAPS])
    }

    /// Adds the present and drops the oldest tap.
    pub fn push(&mut self, value: T) {
        self.0.rotate_right(1);
        self.0[0] = value;
    }

    pub fn taps(&self) -> &[T; TAPS] {
        &self.0
    }
}

impl<T: Copy + Default, const TAPS: usize> Default for DelayLine<T, TAPS> {
    fn default() -> Self {
        Self::filled(T::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_delay_line_keeps_the_newest_first() {
        let mut line = DelayLine::<_, 3>::filled([9.0]);
        line.push([1.0]);
        line.push([2.0]);
        assert_eq!(line.taps(), &[[2.0], [1.0], [9.0]]);
    }
}
