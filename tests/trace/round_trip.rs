//! What is written reads back the same, and stays text in a spreadsheet.

use forecase::DVec3;
use forecase::trace::{Record, Trace, TraceBuilder};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{csv, read};

fn one_row(name: &str, position: DVec3) -> Trace {
    let mut builder = TraceBuilder::default();
    builder.push(Record { entity: name, action: name, position: Some(position), ..Record::default() }).unwrap();
    builder.finish()
}

#[test]
fn formulas_are_written_as_text() {
    for name in ["=1+1", "+cmd", "-A1", "@SUM(A1)", "'=quoted"] {
        let trace = one_row(name, DVec3::NEG_X);
        assert_eq!(csv(&trace), format!("time,entity,x,y,action\n0,'{name},-1,0,'{name}\n"));
        assert_eq!(read(csv(&trace)), trace);
    }
    assert!(csv(&one_row("-1", DVec3::ZERO)).contains("0,-1,"));
}

#[test]
fn a_padded_name_is_the_same_name_from_any_source() {
    let padded = one_row("\u{feff} rail ", DVec3::X);
    assert_eq!(padded, one_row("rail", DVec3::X));
    assert_eq!(read(csv(&padded)), padded);
}

#[test]
fn a_refused_record_adds_no_row() {
    let mut builder = TraceBuilder::default();
    let error = builder.push(Record { entity: "a", health: Some(f64::NAN), ..Record::default() }).unwrap_err();
    assert!(error.to_string().starts_with("`health` is NaN"));
    assert_eq!(builder.finish(), Trace::default());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn names_and_numbers_survive(name in "[-=+@'\",;#aé]([-='\",; \t\naé]{0,6}[\"'a1])?", point in [-1e9..1e9, -1e-9..1e-9, -9.0..9.0]) {
        let trace = one_row(&name, point.into());
        prop_assert_eq!(read(csv(&trace)), trace);
    }
}
