//! Files as people save them read like the clean file.

use forecase::DVec3;
use forecase::trace::{Column, ReadOptions, TimeUnit};

use crate::{csv, read, read_with};

const HEADER: &str = "time,entity,x,y,z,yaw,fire,event\n";
const BODY: &str = "\
0,Zoë,1.125,-2,1300.5,90,0,spawn
0,bob,4,5.5,6,,0,
0.05,Zoë,2,-2,1300.5,180,1,teleport;pickup:rail
0.05,bob,4,6.5,6,,0,
";

fn clean() -> String {
    format!("{HEADER}{BODY}")
}

fn each_line(change: impl Fn(&str) -> String) -> String {
    clean().lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn the_clean_file_has_the_right_values() {
    let trace = read(clean());
    let row = &trace.rows()[2];
    assert_eq!((row.time, trace.entity_name(row.entity)), (0.05, "Zoë"));
    assert_eq!((row.position, row.yaw, row.fire), (Some(DVec3::new(2.0, -2.0, 1300.5)), Some(180.0), Some(true)));
    assert_eq!(trace.tags(row).collect::<Vec<_>>(), ["teleport", "pickup:rail"]);
    assert!(row.events.jumped() && row.facing().unwrap().abs_diff_eq(DVec3::NEG_X, 1e-12));
    assert_eq!((trace.tick(), trace.frames().count()), (Some(0.05), 2));
    assert_eq!(csv(&trace), clean());
}

#[test]
fn every_way_of_saving_reads_like_the_clean_file() {
    let german = clean().replace(',', ";").replace('.', ",");
    let forms = [
        ("byte-order mark", format!("\u{feff}{}", clean())),
        ("CRLF", clean().replace('\n', "\r\n")),
        ("CR", clean().replace('\n', "\r")),
        ("no last line end", clean().trim_end().into()),
        ("tabs", clean().replace(',', "\t")),
        ("semicolons, with bare tags", german.clone()),
        ("semicolons, with quoted tags", german.replace("teleport;pickup:rail", "\"teleport;pickup:rail\"")),
        ("German thousands", german.replace("1300", "1.300")),
        ("English thousands", clean().replace("1300.5", "\"1,300.5\"")),
        ("French thousands", german.replace("1300", "1\u{202f}300")),
        ("quoted decimal commas", each_line(|line| format!("\"{}\"", line.replace(',', "\",\"").replace('.', ",")))),
        ("spaces", clean().replace(',', " , ")),
        ("spaces before quotes", clean().replace(",bob", ", \"bob\"")),
        ("header case", HEADER.to_uppercase() + BODY),
        ("column order", each_line(|line| line.rsplit(',').collect::<Vec<_>>().join(","))),
        ("extra columns", each_line(|line| format!("ping,{line},,"))),
        ("blank rows", clean().replace('\n', "\n\n  \n,,,,,,,\n")),
        ("title", format!("sep=,\nDuel; time, \"final\n\nExported,today\n{}", clean())),
        ("remarks", format!("```csv\n{HEADER}# round one\n{BODY}```\n")),
        ("units row", format!("{HEADER}s,,m,m,m,deg,,\n{BODY}")),
        ("units row with dashes", format!("{HEADER}-,-,m,m,m,-,-,-\n{BODY}")),
        ("units in the header", clean().replace("time,entity,x", "Time (s),entity,x [m]")),
        ("repeated header", clean().replace("0.05,Zoë", &format!("{HEADER}0.05,Zoë"))),
        ("empty events left off", clean().replace(",\n", "\n")),
        ("other spellings", clean().replace("-2", "−2").replace(",,0", ",NA,FALSE").replace("0.05", "5E-2")),
    ];
    for (form, text) in forms {
        assert_eq!(read(text), read(clean()), "{form}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{}", clean()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16), read(clean()));
}

#[test]
fn rows_grouped_by_player_are_sorted_and_remember_their_places() {
    let lines: Vec<&str> = BODY.lines().collect();
    let trace = read(format!("{HEADER}{}", [lines[0], lines[2], lines[1], lines[3]].join("\n")));
    assert_eq!(trace.rows(), read(clean()).rows());
    assert_eq!([0, 1, 2, 3].map(|row| trace.input_place(row)), [0, 2, 1, 3]);
}

#[test]
fn reversed_and_shuffled_rows_are_sorted() {
    let file = |order: fn(u32) -> u32| {
        "time,entity,x,y\n".to_owned() + &(0..101).map(order).map(|n| format!("{n},a,{n},0\n")).collect::<String>()
    };
    for order in [|n| 100 - n, |n| n * 37 % 101] {
        assert_eq!(read(file(order)).rows(), read(file(|n| n)).rows());
    }
}

#[test]
fn time_may_restart_with_each_match() {
    let trace = read("match,time,entity,action\nb,5,p,A\n,6,p,B\na,0,p,C\n");
    assert_eq!(trace.matches().map(<[_]>::len).collect::<Vec<_>>(), [2, 1]);
    assert_eq!(trace.record(&trace.rows()[2]).match_name, "a");
}

#[test]
fn options_map_names_units_and_axes() {
    let expected = "time,entity,x,y,z,yaw\n0.05,a,1,2,3,180\n0.1,a,1,2,3,-90\n";
    let headers = vec![(Column::Time, "Stamp".into()), (Column::Entity, "player".into())];
    for (time_unit, [first, second]) in [(TimeUnit::Milliseconds, [50, 100]), (TimeUnit::Frames(60.0), [3, 6])] {
        let options = ReadOptions { headers: headers.clone(), time_unit: Some(time_unit), y_up: true, radians: true };
        let pi = std::f64::consts::PI;
        let text =
            format!("stamp,Player,time,x,y,z,yaw\n{first},a,noon,1,3,2,{pi}\n{second},a,noon,1,3,2,{}", -pi / 2.0);
        assert_eq!(csv(&read_with(text, &options)), expected);
    }
}

#[test]
fn a_header_can_give_the_units() {
    let trace = read("time (ms),entity,x,y,yaw [rad]\n50,a,0,0,3.141592653589793\n");
    assert_eq!((trace.rows()[0].time, trace.rows()[0].yaw), (0.05, Some(180.0)));
}

#[test]
fn y_up_keeps_a_flat_game_flat() {
    for text in ["time,entity,x,z\n0,a,1,2\n", "time,entity,x,y\n0,a,1,2\n"] {
        let trace = read_with(text, &ReadOptions { y_up: true, ..ReadOptions::default() });
        assert_eq!(csv(&trace), "time,entity,x,y\n0,a,1,2\n");
    }
}

#[test]
fn an_empty_coordinate_makes_the_position_unknown() {
    let placed = |text| read(text).rows().iter().map(|row| row.position.is_some()).collect::<Vec<_>>();
    assert_eq!(placed("time,entity,x,y,z\n0,a,1,2,3\n1,a,1,2,\n2,a,,2,3\n"), [true, false, false]);
    assert_eq!(placed("time,entity,x,y,z\n0,a,1,2,\n"), [true]);
}

#[test]
fn earlier_numbers_settle_what_a_comma_means() {
    let last_x = |rows: &str| read(format!("time;entity;x;y\n{rows}")).rows()[0].position.unwrap().x;
    assert_eq!(last_x("0,5;a;1,234;0"), 1.234);
    assert_eq!(last_x("0.5;a;1,234;0"), 1234.0);
    assert_eq!(last_x("0,5;a;1.234;0"), 1234.0);
    assert_eq!(last_x("0;a;1.234;0"), 1.234);
}

#[test]
fn reading_allocates_for_growth_but_not_for_each_row() {
    let text = include_str!("../../data/synthetic_duel.csv");
    let mut rows = 0;
    let counted = allocation_counter::measure(|| {
        let trace = read(text);
        trace.write_csv(std::io::sink()).unwrap();
        rows = trace.rows().len() as u64;
    });
    assert!(counted.count_total < rows / 20, "{} allocations for {rows} rows", counted.count_total);
}
