//! The shape of the tree, which no answer reveals.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::Index;
use super::bounds::Bounds;
use super::tree::{MIN_KEYS, Tree};

const KEYS: u32 = 20_000;

/// Checks the links and boxes under `branch`, and counts its leaves.
fn check(tree: &Tree<2>, at: u32) -> usize {
    let branch = &tree.branches[at];
    let check_child = |lane: usize| {
        let (child, outer) = (branch.children[lane], branch.get(lane));
        let (parent, inner, leaves): (_, Bounds<2>, _) = if branch.height == 1 {
            (tree.leaves[child].parent, tree.leaves.bounds(child), 1)
        } else {
            assert_eq!(tree.branches[child].height, branch.height - 1);
            (tree.branches[child].parent, tree.branches[child].bounds(), check(tree, child))
        };
        assert_eq!(parent, at);
        assert!((0..2).all(|axis| outer.low[axis] <= inner.low[axis] && inner.high[axis] <= outer.high[axis]));
        assert!(outer.least_id <= inner.least_id);
        leaves
    };
    (0..branch.len).map(check_child).sum()
}

#[test]
fn the_tree_stays_shallow_and_sound_on_any_input() {
    let mut random = Pcg32::seed_from_u64(1);
    let inputs: [&mut dyn FnMut(f32) -> [f32; 2]; 5] = [
        &mut |n| [n, 0.0],
        &mut |n| [-n, -n],
        &mut |_| [1.0, 2.0],
        &mut |n| [n * libm::cosf(n / 300.0), n * libm::sinf(n / 300.0)],
        &mut |_| random.random(),
    ];
    for input in inputs {
        let mut index = Index::new(KEYS as usize);
        let inspect = |index: &Index<2>| {
            let leaves = check(&index.tree, index.tree.root);
            assert!(leaves <= index.len() / MIN_KEYS + 1);
            assert!(index.tree.planes.depth() <= 4 * leaves.ilog2() as usize + 4);
        };
        for step in 0..3 * KEYS {
            index.remove(step % KEYS);
            index.insert(step % KEYS, &input(step as f32)).unwrap();
            if step % 1000 == 0 {
                inspect(&index);
            }
        }
        let mut ids: Vec<u32> = (0..KEYS).collect();
        ids.shuffle(&mut Pcg32::seed_from_u64(2));
        for ids in ids.chunks(500) {
            assert!(ids.iter().all(|&id| index.remove(id)));
            inspect(&index);
        }
    }
}
