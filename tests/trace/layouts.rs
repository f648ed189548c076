//! Logs that were not written for forecase read with options only for what they cannot say.

use std::path::PathBuf;

use forecase::DVec3;
use forecase::trace::{ReadOptions, TimeUnit, Trace, TraceStream};

use crate::{csv, read, read_with, refusal};

const TWO: &str = "time,entity,x,y\n0,1,1.5,2\n0,2,3,4\n0.5,1,2,2\n";
const ONE: &str = "time,entity,x,y\n0,player,1.5,2\n0.5,player,2,2\n";

/// The options of `--column columns --fps rate`.
fn options(columns: &str, rate: Option<f64>) -> ReadOptions {
    let pairs = columns.split(',').filter_map(|pair| pair.split_once('='));
    let headers = pairs.map(|(column, header)| (column.parse().unwrap(), header.into())).collect();
    ReadOptions { headers, time_unit: rate.map(TimeUnit::Frames), ..ReadOptions::default() }
}

fn refusal_with(text: &str, options: &ReadOptions) -> String {
    Trace::read(text.as_bytes(), options).unwrap_err().to_string()
}

#[test]
fn numbered_columns_need_no_header_and_lose_no_row() {
    let (numbered, body) = (options("time=1,entity=2,x=3,y=4", None), TWO.split_once('\n').unwrap().1);
    let forms = [
        body.to_owned(),
        body.replace(',', "\t"),
        body.replace(',', "   "),
        body.replace(',', ";").replace('.', ","),
        format!("Exported on day 3 of the trial\n\n{body}"),
        format!("a,b,c,d\n{body}"),
    ];
    for text in forms {
        assert_eq!(csv(&read_with(&text, &numbered)), TWO, "{text}");
    }
    assert_eq!(csv(&read_with(TWO.replace("entity", "who"), &options("entity=2", None))), TWO);
    assert!(refusal(body).contains("--column time=1"), "{}", refusal(body));
    assert!(refusal_with(body, &options("time=1,x=3,y=9", None)).contains("y=9"));
    assert!(refusal_with(&format!("{body}soon,1,2,2\n"), &numbered).starts_with("line 4, column 1"));
}

#[test]
fn runs_of_spaces_separate_cells() {
    let aligned = "  time  entity \t x    y \n  0     1   1.5  2\n# a remark of four\n  0     2   3    4  \n\n  0.5   1   2    2\n";
    for text in [aligned, &format!("#{aligned}"), &aligned.replace("time", "time (s)")] {
        assert_eq!(csv(&read(text)), TWO, "{text}");
    }
    assert_eq!(csv(&read(format!("# time is in s and x and y in m\n{TWO}"))), TWO);
    assert!(csv(&read("time entity x y\n0 \"Ada  L\" 1 2\n")).ends_with("0,Ada  L,1,2\n"));
    assert!(refusal("time x y ping\n0 1 2 30\n0.1 2 30\n").starts_with("line 3: the header has 4 cells"));
}

#[test]
fn one_player_needs_no_entity_but_several_are_never_taken_for_one() {
    assert_eq!(csv(&read("time,x,y\n0,1.5,2\n0.5,2,2\n")), ONE);
    let interleaved = "time,who,x,y\n0,a,0,0\n0,b,5,5\n1,a,1,0\n1,b,6,5\n";
    let grouped = "time,who,x,y\n0,a,0,0\n1,a,1,0\n0,b,5,5\n1,b,6,5\n";
    for text in [interleaved, grouped] {
        assert!(refusal(text).contains("--column entity=HEADER"), "{}", refusal(text));
    }
    assert_eq!(read_with(interleaved, &options("entity=", None)).entities().len(), 1);
}

#[test]
fn a_wide_table_has_a_row_for_each_entity_that_is_present() {
    let wide = "time,red_x,red_y,red_team,red_vel_x,Ball X (m),Ball Y (m),Ball Z (m)\n0,1,2,a,9,3,4,5\n0.5,2,2,a,9,,,\n1,NaN,NaN,,,4,4,6\n";
    let long = "time,entity,team,x,y,z\n0,red,a,1,2,0\n0,Ball,,3,4,5\n0.5,red,a,2,2,0\n1,Ball,,4,4,6\n";
    assert_eq!(csv(&read(wide)), long);
    let mut stream = TraceStream::new(wide.as_bytes(), &ReadOptions::default()).unwrap();
    assert_eq!(stream.next_frame().unwrap().unwrap().1, &read(long).rows()[..2]);
    assert!(refusal("time,a_x,a_y,b_x\n").starts_with("line 1, column 4: \"b_x\" has no column for `y`"));
    assert!(refusal("time,a_x,a_y,b_x,b_y\n0,1,2,3,oops\n").starts_with("line 2, column 5"));
}

#[test]
fn players_with_no_height_stay_on_the_ground_beside_a_ball() {
    let trace = read("time,entity,x,y,z\n0,ball,1,1,2\n0,ada,3,4,\n1,ball,1,1,\n1,ada,4,4,\n");
    let heights: Vec<_> = trace.rows().iter().map(|row| row.position.map(|point| point.z)).collect();
    assert_eq!(heights, [Some(2.0), Some(0.0), None, Some(0.0)]);
}

#[test]
fn usual_names_and_units_in_words_need_no_option() {
    for header in ["ts in ms,x in m,y in m", "TimestampMS,PositionX,PositionY", "time_ms,pos_x,pos_y", "t [ms],X,Y"] {
        assert_eq!(csv(&read(format!("{header}\n0,1.5,2\n500,2,2\n"))), ONE, "{header}");
    }
    assert_eq!(csv(&read("time_ns,x,y\n0,1.5,2\n500000000,2,2\n")), ONE);
    assert_eq!(csv(&read_with("frame,id,x,y\n0,1,1.5,2\n0,2,3,4\n5,1,2,2\n", &options("", Some(10.0)))), TWO);
    let look_alikes = "t,time,id,entity,x_min,x,y,fire_ticks,team in possession\n9,0,7,a,9,1,2,3,b\n";
    assert_eq!(csv(&read(look_alikes)), "time,entity,x,y\n0,a,1,2\n");
}

#[test]
fn a_frame_rate_does_not_excuse_an_implausible_rate() {
    for step in [0.05, 1000.0] {
        let message = refusal_with(&format!("time,x,y\n0,0,0\n{step},1,0\n"), &options("", Some(60.0)));
        assert!(message.contains("implausible"), "{message}");
    }
}

#[test]
fn velocity_follows_the_files_axes_and_unit_of_time() {
    let y_up = ReadOptions { y_up: true, ..options("", Some(10.0)) };
    for (vx, scale) in [("vx", 10.0), ("vx (m/s)", 1.0), ("vx in m/s", 1.0)] {
        let trace = read_with(format!("time,x,y,z,{vx},vy,vz\n0,1,3,2,4,6,5\n"), &y_up);
        assert_eq!(trace.sighting(&trace.rows()[0]).velocity, Some(DVec3::new(4.0, 5.0, 6.0) * scale));
        assert_eq!(read(csv(&trace)).rows(), trace.rows());
    }
    assert_eq!(csv(&read_with("time,x,z,vx,vz\n0,1,2,3,4\n", &y_up)), "time,entity,x,y,vx,vy\n0,player,1,2,30,40\n");
    assert_eq!(read("time,x,y,z,vx,vy\n0,1,2,3,4,5\n").rows()[0].velocity, None);
    assert!(refusal("time,x,y,vx (km/h),vy (km/h)\n").contains("--column vx="));
}

#[test]
fn a_context_is_kept_and_passed_on() {
    let text = "time,entity,action,context\n0,ada,jump,cornered;low(health)\n1,ada,run,\n";
    let trace = read(text);
    let contexts: Vec<_> = trace.rows().iter().map(|row| trace.sighting(row).context).collect();
    assert_eq!(contexts, [Some("cornered;low(health)"), None]);
    assert_eq!(csv(&trace), text);
}

#[test]
#[ignore = "needs recorded matches"]
fn published_logs_keep_every_position() {
    let folder = PathBuf::from(std::env::var_os("FORECASE_MATCHES").expect("FORECASE_MATCHES names the folder"));
    let numbered = "time=1,entity=2,x=3,y=4";
    let logs = [
        ("files/kinexon.csv", options("", None), 8, 0.05),
        ("files/forza_telemetry.csv", options("", None), 1, 0.11),
        ("files/basketball_headerless.txt", options(numbered, Some(30.0)), 6, 0.033),
        ("crowds/biwi_hotel.txt", options(numbered, Some(25.0)), 389, 0.4),
    ];
    for (name, options, entities, tick) in logs {
        let trace = Trace::open_with(folder.join(name), &options).unwrap();
        assert!(trace.rows().iter().all(|row| row.position.is_some()), "{name}");
        assert!((trace.tick().unwrap() - tick).abs() < 0.002, "{name}: {:?}", trace.tick());
        assert_eq!(trace.entities().len(), entities, "{name}");
    }
}
