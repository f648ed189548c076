//! Directions on the level plane. A yaw is in degrees from +x towards +y, as in a trace.

use glam::DVec2;

/// The same direction as `angle`, from -180 to 180. Of a difference, it is the short way round.
pub(crate) fn wrap_degrees(angle: f64) -> f64 {
    // The remainder is exact, where the quotient of a huge angle is not.
    let angle = if angle.abs() < 360.0 { angle } else { angle % 360.0 };
    angle - 360.0 * (angle / 360.0).round()
}

/// The unit vector that `yaw` looks along.
pub(crate) fn direction_of(yaw: f64) -> DVec2 {
    DVec2::from_angle(yaw.to_radians())
}

/// The yaw that looks along `direction`.
pub(crate) fn yaw_of(direction: DVec2) -> f64 {
    direction.to_angle().to_degrees()
}

/// The parts of `vector` along `ahead`, and to its left.
#[cfg(any(feature = "arena", feature = "imitate"))]
pub(crate) fn relative_to(ahead: DVec2, vector: DVec2) -> DVec2 {
    DVec2::new(ahead.dot(vector), ahead.perp_dot(vector))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_angle_wraps_into_one_turn() {
        assert_eq!([10.0, 350.0, -190.0, 730.0].map(wrap_degrees), [10.0, -10.0, 170.0, 10.0]);
        // Ten to any power from three up is 280 more than a multiple of 360.
        assert_eq!([1e3, 1e20].map(wrap_degrees), [-80.0; 2]);
    }
}
