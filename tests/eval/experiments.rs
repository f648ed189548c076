//! Experiment files.

use forecase::arena::{Method, Settings};
use forecase::cases::Eviction;
use forecase::eval::{Experiment, Sweep};

const FILE: &str = "[traces]\nfiles = 'a.csv'\nmethods = ['gun']\nhit_radius = 40\n\n\
    [sweep]\nalpha = [0, 0.01]\neviction = ['oldest', 'random']\nhorizon = 1\n";

#[test]
fn a_file_saved_on_windows_reads_like_a_clean_one() {
    let folder = tempfile::tempdir().unwrap();
    let windows = format!("\u{feff}{}", FILE.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [FILE.as_bytes(), windows.as_bytes(), &utf16] {
        std::fs::write(folder.path().join("e.toml"), bytes).unwrap();
        let Experiment { traces, sweep, .. } = Experiment::open(folder.path().join("e.toml")).unwrap();
        assert_eq!(traces.files, [folder.path().join("a.csv")]);
        assert_eq!((traces.methods, traces.hit_radius), (vec![Method::Gun], Some(40.0)));
        let all = sweep.settings(Settings::default()).unwrap();
        let last =
            Settings { horizon: 1.0, alpha: Some(0.01), eviction: Some(Eviction::Random), ..Settings::default() };
        assert_eq!((all.len(), all[3]), (4, last));
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let mistakes = [
        ("alpha = [0, 0.01]", "alpah = 1", "line 7: unknown field `alpah`"),
        ("alpha = [0, 0.01]", "alpha = [0, -1]", "line 7: `alpha` is -1.0"),
        ("alpha = [0, 0.01]", "alpha = nan", "line 7: `alpha` is NaN"),
        ("alpha = [0, 0.01]", "capacity = 2.5", "line 7: invalid type"),
        ("'random'", "'lifo'", "line 8: unknown variant `lifo`"),
        ("'gun'", "'psychic'", "line 3: unknown variant `psychic`"),
        ("= 40", "= 0", "line 4: `hit_radius` is 0.0"),
        ("horizon = 1", "horizon = ", "line 9: "),
        ("[sweep]", "[sweeps]", "line 6: unknown field `sweeps`"),
    ];
    for (right, wrong, message) in mistakes {
        let error = FILE.replace(right, wrong).parse::<Experiment>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn an_endless_sweep_is_refused() {
    let weights = vec![1.0; 1000];
    let sweep = Sweep { alpha: weights.clone(), beta: weights.clone(), delta: weights, ..Sweep::default() };
    assert_eq!(sweep.settings(Settings::default()).unwrap_err().name, "sweep");
}
