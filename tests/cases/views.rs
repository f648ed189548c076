use forecase::cases::{Importance, Literal, View, Vocabulary};

fn literal(predicate: u16) -> Literal {
    Literal::new(predicate, 0)
}

#[test]
fn a_full_view_keeps_its_most_significant_literals_in_order() {
    let view: View = (0..40).map(|at| at * 7 % 40).map(|at| (literal(at), f32::from(at))).collect();
    assert_eq!(view.literals(), (24..40).rev().map(literal).collect::<Vec<_>>());
    let view = view.with(literal(39), 0.5).with(literal(1), 0.25);
    assert_eq!((view.literals()[0], view.iter().last()), (literal(38), Some((literal(39), 0.5))));
}

#[test]
fn views_are_equal_as_sets() {
    let view = View::new().with(literal(1), 1.0).with(literal(2), 0.5);
    assert_eq!(view, View::from_iter([literal(2), literal(1), literal(2)]));
    assert_ne!(view, View::from_iter([literal(1)]));
    assert!(!view.contains(Literal::default()));
}

#[test]
fn similarity_is_the_papers_weighted_mean() {
    let query = View::from_iter([(Literal::new(0, 2), 0.5), (literal(1), 0.375), (literal(2), 0.125)]);
    let stored = View::from_iter([Literal::new(0, 3), literal(1)]);
    assert_eq!(query.similarity(&stored), 0.375);
    assert_eq!(query.similarity_by(&stored, |a, b| 1.0 - f32::from(a.value.abs_diff(b.value)) / 2.0), 0.625);
    assert_eq!(
        [query.similarity(&query), query.similarity(&View::new()), View::new().similarity(&query)],
        [1.0, 0.0, 1.0]
    );
}

#[test]
fn importance_depends_on_the_query() {
    let [armed, unarmed, pistol] = [0, 1, 2].map(literal);
    let mut importance = Importance::default();
    importance.add(armed, pistol, 0.0).unwrap();
    importance.add(unarmed, pistol, 3.0).unwrap();
    let similarity =
        |holding| importance.weigh(&View::from_iter([holding, pistol])).similarity(&View::from_iter([pistol]));
    assert_eq!([similarity(armed), similarity(unarmed)], [0.0, 0.75]);
    assert_eq!(importance.add(armed, pistol, f32::NAN).unwrap_err().name, "factor");
}

#[test]
fn bad_literals_are_refused_by_name() {
    let mut words = Vocabulary::default();
    for text in ["", "  ", "(close)", "opponent(close", "opponent)", "opponent(close) now", &"x".repeat(300)] {
        assert!(words.literal(text).unwrap_err().to_string().contains(text));
    }
    assert_eq!(words, Vocabulary::default());
    assert!(words.view((0..17).map(|at| format!("seen({at})"))).unwrap_err().to_string().contains("at most 16"));
    for bad in [f32::NAN, f32::INFINITY, -1.0] {
        assert_eq!(View::new().with(literal(0), 1.0).with(literal(1), bad).check().unwrap_err().name, "significance");
    }
}
