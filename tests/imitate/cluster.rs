use forecase::learn::cluster::{Clusters, k_means, neural_gas};

const BLOBS: [[f32; 2]; 4] = [[0.0, 0.0], [10.0, 0.0], [0.0, 10.0], [10.0, 10.0]];

fn blobs() -> Vec<f32> {
    let jitter = |step: u8| f32::from(step % 5) * 0.2 - 0.4;
    (0..25).flat_map(|step| BLOBS.map(|[x, y]| [x + jitter(step), y + jitter(step / 5)])).flatten().collect()
}

#[test]
fn both_algorithms_find_each_blob() {
    for clusters in [k_means(&blobs(), 2, 4, &[], 1).unwrap(), neural_gas(&blobs(), 2, 4, 1).unwrap()] {
        for blob in BLOBS {
            let centre = clusters.centre(clusters.nearest(&blob));
            assert!((centre[0] - blob[0]).abs() < 0.2 && (centre[1] - blob[1]).abs() < 0.2, "{centre:?} for {blob:?}");
        }
    }
}

#[test]
fn anchors_come_first_and_never_move() {
    let clusters = k_means(&blobs(), 2, 4, &[1.0, 1.0], 1).unwrap();
    assert_eq!((clusters.count(), clusters.centre(0)), (4, &[1.0, 1.0][..]));
}

#[test]
fn equal_points_give_one_centre() {
    assert_eq!(k_means(&[3.0; 40], 2, 5, &[], 0).unwrap().count(), 1);
    assert_eq!(neural_gas(&[3.0; 40], 2, 5, 0).unwrap().count(), 1);
}

#[test]
fn bad_arguments_are_named() {
    let refused = |points: &[f32], width, count| k_means(points, width, count, &[], 0).unwrap_err().name;
    assert_eq!(refused(&[], 2, 1), "points");
    assert_eq!(refused(&[1.0, 2.0, 3.0], 2, 1), "points");
    assert_eq!(refused(&[1.0, f32::NAN], 2, 1), "points");
    assert_eq!(refused(&[1.0], 0, 1), "width");
    assert_eq!(refused(&[1.0], 1, 0), "count");
    assert!(serde_json::from_str::<Clusters>(r#"{"width": 0, "values": []}"#).is_err());
}
