use std::fmt::Write;
use std::process::Command;

#[test]
fn the_command_names_places_whenever_a_player_drops_out_of_sight() {
    let folder = tempfile::tempdir().unwrap();
    let mut trace = String::from("time,entity,x,y\n");
    for frame in (0..=20).chain(60..=70) {
        writeln!(trace, "{},runner,{},0", f64::from(frame) / 10.0, f64::from(frame) / 2.0).unwrap();
    }
    std::fs::write(folder.path().join("run.csv"), trace).unwrap();
    std::fs::write(folder.path().join("hall.obj"), "v -9 -1 0\nv 90 -1 0\nv 90 1 0\nv -9 1 0\nf 1 2 3 4\n").unwrap();
    let search = |flags: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_forecase"));
        command.current_dir(&folder).args("search run.csv --radius 3 --navmesh hall.obj".split(' '));
        command.args(flags.split(' ')).output().unwrap()
    };
    let table = String::from_utf8(search("--after 3 --places 2").stdout).unwrap();
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows[0], ["time", "entity", "x", "y", "z", "chance"]);
    assert_eq!(rows[1..].iter().map(|row| row[0]).collect::<Vec<_>>(), ["2", "2", "7", "7"]);
    assert!(rows[1..].iter().all(|row| row[3].parse::<f64>().unwrap().abs() <= 1.0), "{table}");
    for (flags, cause) in [("--after 31", "at most 30"), ("--places 17", "--places"), ("-o hall.obj", "also uses")] {
        let output = search(flags);
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause), "{flags}");
    }
}
