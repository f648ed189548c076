use forecase::eval::Estimate;
use forecase::report::Chart;

#[test]
fn points_land_on_round_axes() {
    let svg = Chart::new("t", "x", "y").line("a", [(0.0, 0.0), (5.0, f64::NAN), (10.0, 0.93)]).to_svg();
    assert!(svg.contains(r#"<polyline points="70.0,284.0 560.0,79.4"/>"#), "{svg}");
    assert!([">0.2<", ">1.0<", ">8<", ">10<"].iter().all(|tick| svg.contains(tick)), "{svg}");
}

#[test]
fn odd_values_still_draw() {
    let wide = Estimate { mean: 1.0, margin: Some(f64::INFINITY), count: 2 };
    let chart = || Chart::new("t", "x", "y");
    let odd = [(0.0, 0.0), (1e300, -1e-300), (f64::MAX, f64::MIN)];
    let charts = [chart(), chart().band("a", [(0.0, wide)]), chart().y_range(1.0, 1.0), chart().dots("a", odd)];
    for chart in charts.into_iter().chain(odd.map(|point| chart().line("a", [point]))) {
        let svg = chart.to_svg();
        assert!(!svg.contains("NaN") && !svg.contains("inf") && svg.len() < 10_000, "{svg}");
    }
}

#[test]
fn names_stay_text() {
    let name = "\"><script>";
    assert!(!Chart::new(name, name, name).line(name, [(0.0, 1.0)]).to_svg().contains("<script"));
}
