//! The index under churn, beside kiddo's mutable tree. An element is a removal, an insert and a 24-neighbour query.

mod churn;

use std::time::Duration;

use churn::{Churn, Contender, LAP, Play, SIZES};
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use forecase::index::Index;
use kiddo::MutableKdTree;

fn cell<const D: usize, C: Contender<D>>(criterion: &mut Criterion, play: &Play, name: &str, size: usize) {
    let mut group = criterion.benchmark_group(format!("index/{D}d/{size}"));
    group.throughput(Throughput::Elements(LAP as u64)).sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_secs(1));
    // Built on first use, so that a cell that is filtered out costs nothing.
    let mut churn = None;
    group.bench_function(name, |bencher| {
        let churn = churn.get_or_insert_with(|| Churn::<D, C>::new(play, size, LAP));
        bencher.iter_custom(|laps| (0..laps).map(|_| churn.lap().0).sum());
    });
}

fn dimension<const D: usize>(criterion: &mut Criterion, play: &Play) {
    for size in SIZES {
        cell::<D, Index<D>>(criterion, play, "forecase", size);
        cell::<D, MutableKdTree<f32, D>>(criterion, play, "kiddo", size);
    }
}

fn under_churn(criterion: &mut Criterion) {
    let play = Play::open(env!("CARGO_MANIFEST_DIR")).nudged();
    dimension::<4>(criterion, &play);
    dimension::<12>(criterion, &play);
    dimension::<24>(criterion, &play);
}

criterion_group!(benches, under_churn);
criterion_main!(benches);
