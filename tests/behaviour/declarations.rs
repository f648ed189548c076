use forecase::behaviour::{Behaviour, BehaviourConfig, Recogniser};

use crate::{bytes, papers_three};

#[test]
fn bad_declarations_are_explained_and_change_nothing() {
    let mut recogniser = Recogniser::<()>::new(BehaviourConfig::default()).unwrap();
    recogniser.declare(&papers_three()).unwrap();
    let before = bytes(&recogniser);
    recogniser.declare(&papers_three()).unwrap();
    let refusals = [
        (Behaviour::new("rush", ["shooting", "opponent = close"]), "`charge` and `rush` have the same goal"),
        (Behaviour::new("charge", ["shooting"]), "`charge` is declared twice"),
        (Behaviour::new("idle", [""; 0]), "at least one literal"),
        (Behaviour::new("hide", ["cover(close"]), "behaviour `hide`: `literal` is \"cover(close\""),
        (Behaviour::new(" ", ["hidden"]), "`name`"),
    ];
    for (behaviour, message) in refusals {
        let error = recogniser.declare(&[Behaviour::new("fine", ["fine"]), behaviour]).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let crowd: Vec<_> = (0..300).map(|at| Behaviour::new(format!("b{at}"), [format!("at({at})")])).collect();
    assert!(recogniser.declare(&crowd).unwrap_err().to_string().contains("cases_per_behaviour"));
    assert_eq!(bytes(&recogniser), before);
}

#[cfg(feature = "toml")]
#[test]
fn toml_declares_the_same_as_code_however_it_was_saved() {
    let text = include_str!("../../examples/behaviours/behaviours.toml");
    for text in
        [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n")), text.replace("behaviour", "behavior")]
    {
        assert_eq!(Behaviour::from_toml(&text).unwrap(), papers_three());
    }
}

#[cfg(feature = "toml")]
#[test]
fn a_mistake_in_toml_is_located() {
    let error =
        Behaviour::from_toml("[[behaviour]]\nname = \"charge\"\ngaol = [\"shooting\"]\n").unwrap_err().to_string();
    assert!(error.contains("line 3") && error.contains("gaol"), "{error}");
    assert!(Behaviour::from_toml("").unwrap_err().to_string().contains("behaviour"));
}
