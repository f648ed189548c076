//! Intervals and tables.

use forecase::eval::{Estimate, Table};
use serde_json::json;

#[test]
fn intervals_follow_students_t() {
    // The standard error is √½, and t is 2.776 at four degrees of freedom.
    let five = Estimate::of([1.0, 2.0, f64::NAN, 3.0, 4.0, 5.0]).unwrap();
    assert!((five.margin.unwrap() - 2.776_445 * 0.5_f64.sqrt()).abs() < 1e-5);
    assert_eq!(Estimate::of([2.0]), Some(Estimate { mean: 2.0, margin: None, count: 1 }));
    assert_eq!(Estimate::of([]), None);
}

#[test]
fn a_table_is_written_three_ways_and_names_stay_text() {
    let mut table = Table::default();
    table.push([("name", "=1+1\u{1b}".into()), ("hit", Estimate { mean: 0.5, margin: Some(0.25), count: 3 }.into())]);
    table.push([("name", "b".into()), ("rows", 7_usize.into())]);
    assert_eq!(
        table.to_string(),
        "name             hit  rows\n=1+1\u{fffd}  0.500 ± 0.250\nb                        7"
    );

    let mut csv = Vec::new();
    table.write_csv(&mut csv).unwrap();
    assert_eq!(csv, b"name,hit,hit_low,hit_high,rows\n'=1+1\x1b,0.5,0.25,0.75,\nb,,,,7\n");

    let first = json!({"name": "=1+1\u{1b}", "hit": {"mean": 0.5, "margin": 0.25, "count": 3}, "rows": null});
    assert_eq!(json!(table), json!([first, {"name": "b", "hit": null, "rows": 7}]));
}
