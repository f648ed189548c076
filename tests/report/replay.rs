use forecase::DVec3;
use forecase::eval::Table;
use forecase::report::Replay;
use forecase::trace::{Record, Trace, TraceBuilder};
use serde_json::{Value, json};

/// Players who weave about, at two ticks a second.
fn weaving(names: &[&str], ticks: u32) -> Trace {
    let mut builder = TraceBuilder::default();
    for time in (0..ticks).map(|tick| f64::from(tick) / 2.0) {
        for (&entity, pace) in names.iter().zip([1.0, 1.3]) {
            let position = Some(DVec3::new(libm::sin(pace * time), libm::sin(0.37 * time), 0.0));
            builder.push(Record { time, entity, position, ..Record::default() }).unwrap();
        }
    }
    builder.finish()
}

fn film(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"id="film">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn names_stay_text() {
    let name = "</script><img src=x>'\"";
    let mut table = Table::default();
    table.push([(name, name.into())]);
    let page = Replay::new(&weaving(&[name], 100), name).table(name, table).to_html().unwrap();
    assert!(!page.contains("<img"));
    assert_eq!(film(&page)["actors"][0]["name"], name);
}

#[test]
fn only_the_followed_player_is_forecast_among_the_walls() {
    let trace = weaving(&["ada", "bob"], 100);
    let film = film(&Replay::new(&trace, "").follow("bob").walls([[0.0, 0.0, 1.0, 0.0]]).to_html().unwrap());
    let count = |actor: usize| film["actors"][actor]["forecasts"].as_array().unwrap().len();
    assert_eq!((count(0), count(1)), (0, 99));
    let length = (1.0 / film["grain"].as_f64().unwrap()).round() as i64;
    assert_eq!(film["walls"], json!([[[0, 0], [length, 0]]]));
    assert_eq!(film["actors"][0]["strokes"][0].as_array().unwrap().len(), 100);
    assert!(Replay::new(&trace, "").follow("eve").to_html().unwrap_err().to_string().contains("eve"));
}

#[test]
fn a_long_match_keeps_its_end_in_a_small_page() {
    let page = Replay::new(&weaving(&["ada", "bob"], 1800), "").to_html().unwrap();
    assert!(page.len() < 2_500_000, "{}", page.len());
    assert!(page.contains("The replay holds the end of the trace"));
    assert_eq!(film(&page)["end"], 899_500);
}

#[test]
fn cases_lead_back_to_their_moment_across_pauses() {
    // Laps of 4 s, with 7 s missing after each 20. Only a case from the right moment is from the same place.
    let mut builder = TraceBuilder::default();
    for tick in 0..425 {
        let (time, angle) = (f64::from(tick + tick / 200 * 70) / 10.0, f64::from(tick) * std::f64::consts::TAU / 40.0);
        let position = Some(DVec3::new(libm::cos(angle), libm::sin(angle), 0.0));
        builder.push(Record { time, entity: "ada", position, ..Record::default() }).unwrap();
    }
    let film = film(&Replay::new(&builder.finish(), "").to_html().unwrap());
    let forecasts = film["actors"][0]["forecasts"].as_array().unwrap();
    let last = &forecasts[forecasts.len() - 1];
    let number = |value: &Value| value.as_i64().unwrap();
    let cases = last["cases"].as_array().unwrap().iter().filter(|case| case[1] == 1);
    let times: Vec<_> = cases.map(|case| number(&last["time"]) - 100 * number(&case[2])).collect();
    assert!(times.iter().any(|&time| time < 47_000), "{times:?}");
    for time in times {
        let then = forecasts.iter().find(|forecast| forecast["time"] == time).unwrap();
        let apart = [0, 1].map(|axis| (number(&then["at"][axis]) - number(&last["at"][axis])).abs());
        assert!(apart[0] + apart[1] < 100, "{time}: {apart:?}");
    }
}

#[test]
fn turns_without_positions_get_charts_and_no_replay() {
    let trace = Trace::read("time,entity,action\n1,a,x\n2,a,y\n3,a,x\n".as_bytes(), &Default::default()).unwrap();
    let page = Replay::new(&trace, "").to_html().unwrap();
    assert!(page.contains("Actions as the match goes on") && !page.contains("<canvas"));
}
