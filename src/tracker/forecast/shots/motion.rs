//! A shot's flight in closed form.

/// How a shot speeds up and slows down. It is at `inherited * coast + gravity * fall + direction * range`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Motion {
    pub speed: f64,
    pub drag: f64,
    pub thrust: f64,
    pub top_speed: f64,
}

/// The terms of a [`Motion`] at one time, or their rates of change.
#[derive(Clone, Copy, Debug)]
pub(super) struct Terms {
    pub coast: f64,
    pub fall: f64,
    pub range: f64,
}

impl Motion {
    pub(super) fn at(&self, time: f64) -> Terms {
        let (coast, fall) = self.integrals(time);
        let range = if self.free_speed(coast) > self.top_speed {
            let reached = self.time_to_top_speed();
            let (coast, fall) = self.integrals(reached);
            self.speed * coast + self.thrust * fall + self.top_speed * (time - reached)
        } else {
            self.speed * coast + self.thrust * fall
        };
        Terms { coast, fall, range }
    }

    pub(super) fn rates_at(&self, time: f64) -> Terms {
        let (coast, _) = self.integrals(time);
        Terms { coast: 1.0 - self.drag * coast, fall: coast, range: self.free_speed(coast).min(self.top_speed) }
    }

    /// The speed along the launch direction if there were no top speed.
    fn free_speed(&self, coast: f64) -> f64 {
        self.speed + (self.thrust - self.drag * self.speed) * coast
    }

    fn time_to_top_speed(&self) -> f64 {
        let coast = (self.top_speed - self.speed) / (self.thrust - self.drag * self.speed);
        if self.drag == 0.0 { coast } else { -libm::log1p(-self.drag * coast) / self.drag }
    }

    /// The first and second integrals of the share of a velocity that drag leaves.
    fn integrals(&self, time: f64) -> (f64, f64) {
        let lost = self.drag * time;
        // The closed form cancels to noise when there is little drag.
        if lost < 1e-4 {
            return (time * (1.0 - lost / 2.0), time * time * (0.5 - lost / 6.0));
        }
        let coast = -libm::expm1(-lost) / self.drag;
        (coast, (time - coast) / self.drag)
    }
}
