//! How alike two scenes are. Each cost is the number of times that a difference halves the similarity.

use crate::actions::intake::measures::{MEASURES, Measure, unpack};
use crate::actions::intake::scene::Scene;

/// In the order of [`Measure`].
const MEASURE_COSTS: [f32; MEASURES] =
    [1.0, 0.7, 1.0, 0.8, 0.9, 0.6, 0.5, 0.0, 0.4, 0.1, 1.1, 0.3, 0.2, 0.1, 1.9, 0.3, 0.3, 1.0, 0.5, 0.4];

/// 1 for scenes that are just the same.
pub fn similarity(now: &Scene, then: &Scene) -> f32 {
    libm::exp2f(-(body_cost(now, then) + history_cost(now, then)).min(100.0))
}

fn body_cost(now: &Scene, then: &Scene) -> f32 {
    let mut costs = MEASURE_COSTS;
    for (at, cost) in costs.iter_mut().enumerate() {
        *cost *= soften(unpack(now.measures.0[at]) - unpack(then.measures.0[at]));
    }
    // Four sums side by side, which vectorises.
    let mut sums = [0.0; 4];
    for four in costs.as_chunks::<4>().0 {
        sums.iter_mut().zip(four).for_each(|(sum, cost)| *sum += cost);
    }
    let lands_soon = |scene: &Scene| scene.measures.get(Measure::Landing) < 5.0;
    sums.iter().sum::<f32>() + cost_if(lands_soon(now) != lands_soon(then), 0.4)
}

fn history_cost(now: &Scene, then: &Scene) -> f32 {
    let [action, last, earlier] = [0, 1, 2].map(|back| now.changes[back] != then.changes[back]);
    let [rival, rival_last] = [0, 1].map(|back| now.rival_steps[back] != then.rival_steps[back]);
    let [held, rival_held] = [0, 1].map(|who| (unpack(now.held[who]) - unpack(then.held[who])).abs());
    let age = |scene: &Scene| 2.0 * (1.0 + scene.held()).sqrt();
    let own = cost_if(action, 4.2) + cost_if(last, 1.2) + cost_if(last | earlier, 1.2);
    let timing = cost_if(!action, 0.6 * held.min(1.0) + 0.7 * held.min(6.0)) + 1.2 * soften(age(now) - age(then));
    let rivals = cost_if(rival, 1.0)
        + cost_if(rival | rival_last, 0.5)
        + cost_if(rival | (rival_held > 1.5), 1.1 * now.closeness());
    let setting = cost_if(now.owner != then.owner, 2.8)
        + cost_if(now.context != then.context, 4.3)
        + cost_if(now.mode != then.mode, 4.3);
    (own + timing) + (rivals + setting)
}

/// A product, as the differences are too irregular to branch on.
fn cost_if(differs: bool, cost: f32) -> f32 {
    f32::from(differs) * cost
}

/// One wild difference should not outweigh all the rest.
fn soften(gap: f32) -> f32 {
    gap.abs() / (1.0 + 0.3 * gap.abs())
}
