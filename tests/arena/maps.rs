use forecase::arena::{DVec2, ItemKind, Map, Tile};
use proptest::prelude::*;

const SMALL: &str = "#####\n#S.H#\n#=#S#\n#####\n";

#[test]
fn the_last_row_is_at_the_bottom() {
    let map: Map = SMALL.parse().unwrap();
    assert_eq!(map.size(), DVec2::new(320.0, 256.0));
    assert_eq!(map.spawns(), [DVec2::new(96.0, 160.0), DVec2::new(224.0, 96.0)]);
    assert_eq!(map.items(), [(ItemKind::Health, DVec2::new(224.0, 160.0))]);
    assert_eq!(map.tile_at(DVec2::new(96.0, 96.0)), Tile::Cover);
    assert_eq!(map.tile_at(DVec2::new(-1.0, 1e300)), Tile::Wall);
}

#[test]
fn every_built_in_map_has_items() {
    Map::built_in_names().for_each(|name| assert!(Map::built_in(name).unwrap().items().len() >= 4, "{name}"));
}

#[test]
fn a_map_as_people_save_it_reads_like_the_clean_one() {
    let folder = tempfile::tempdir().unwrap();
    let utf16 = format!("\u{feff}{SMALL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{}", SMALL.replace('\n', "\r\n")),
        format!("; a title\n\n{}", SMALL.replace('\n', " \t; a note\n\n  ")),
        SMALL.to_lowercase().replace('.', " "),
        SMALL.replace('\n', "\r"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let path = folder.path().join("map.txt");
        std::fs::write(&path, &bytes).unwrap();
        assert_eq!(Map::open(&path).unwrap(), SMALL.parse().unwrap(), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_malformed_map_gets_an_error_that_names_the_line() {
    let wide = format!("SS{}", ".".repeat(256));
    for (text, expected) in [
        ("; title\nS..\n.?S", "line 3: '?' in column 2 is not one of"),
        ("S..\n\n.S", "line 3: this row has 2 squares, but line 1 has 3"),
        ("S..\n...", "line 2: the map ends with 1 of the 2 spawns"),
        ("SS#.\n..#R", "line 2: the `R` in column 4 is walled off"),
        ("S#\n#S", "line 2: the `S` in column 2 is walled off"),
        ("; nothing", "line 1: the map has no rows"),
        (&wide, "line 1: a map has at most 256 rows"),
    ] {
        let error = text.parse::<Map>().unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn cover_stops_bodies_but_not_sight() {
    let map: Map = "S=S\n...".parse().unwrap();
    let [left, right] = [map.spawns()[0], map.spawns()[1]];
    assert!(map.in_sight(left, right) && !map.can_walk(left, right) && map.shelters(left, right));
}

proptest! {
    #[test]
    fn any_text_is_a_map_or_an_error_on_one_of_its_lines(text in "([#.S=Hé; ]{0,4}\n){0,4}") {
        match text.parse::<Map>() {
            Ok(map) => prop_assert!(map.spawns().iter().all(|spawn| map.tile_at(*spawn) == Tile::Floor)),
            Err(error) => prop_assert!((1..=text.lines().count().max(1)).contains(&error.line)),
        }
    }
}
