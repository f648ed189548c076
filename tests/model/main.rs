//! The envelope around saved models, and the way that files are replaced.
#![cfg(feature = "save")]

#[cfg(feature = "imitate")]
mod fixtures;
#[cfg(feature = "imitate")]
mod samples;

use std::{fs, io};

use forecase::model::{Envelope, Model, ModelError, replace_file};

#[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct Chances(Vec<f64>);

impl Model for Chances {
    const KIND: &'static str = "chances";

    fn validate(&self) -> Result<(), String> {
        if self.0.iter().all(|chance| (0.0..=1.0).contains(chance)) { Ok(()) } else { Err("no chance".into()) }
    }
}

fn sample() -> Chances {
    Chances(vec![0.25, 0.75])
}

fn refusal(bytes: &[u8]) -> String {
    Chances::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn the_layout_is_the_documented_one() {
    let bytes = Chances(vec![]).to_bytes().unwrap();
    assert_eq!(bytes, b"FORECASE\x03\x00\x07chances\x01\x00\x00\x00\x00\x18\x78\x81\x7b");
}

#[test]
fn every_truncation_and_every_flipped_bit_is_refused() {
    let bytes = sample().to_bytes().unwrap();
    assert_eq!(Chances::from_bytes(&bytes).unwrap(), sample());
    for length in 1..bytes.len() {
        assert!(matches!(Chances::from_bytes(&bytes[..length]), Err(ModelError::Truncated)), "{length} bytes");
    }
    for bit in 0..bytes.len() * 8 {
        let mut altered = bytes.clone();
        altered[bit / 8] ^= 1 << (bit % 8);
        assert!(Chances::from_bytes(&altered).is_err(), "bit {bit}");
    }
    assert!(refusal(&[&bytes[..], b"\n"].concat()).contains("damaged"));
}

#[test]
fn a_refusal_names_the_cause() {
    assert_eq!(refusal(b"time,entity\n"), "not a forecase model");
    assert!(refusal(b"FORECASE\xff\x00").contains("format version 255"));
    assert!(refusal(&Envelope::seal("agent", []).unwrap()).contains("kind `agent`, but `chances`"));
    assert!(refusal(&Chances(vec![2.0]).to_bytes().unwrap()).ends_with("no chance"));
    assert!(Chances::load("no such.model").unwrap_err().to_string().starts_with("no such.model: "));
}

#[test]
fn a_length_that_lies_allocates_little() {
    let huge_list = Envelope::seal(Chances::KIND, [0xff, 0xff, 0xff, 0xff, 0x0f]).unwrap();
    for bytes in [&b"FORECASE\x03\x00\x07chances\xff\xff\xff\x3f"[..], &huge_list] {
        let counted = allocation_counter::measure(|| assert!(Chances::from_bytes(bytes).is_err()));
        assert!(counted.bytes_max < 4096, "{} bytes", counted.bytes_max);
    }
}

#[test]
fn a_failed_save_leaves_the_old_file_whole_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.model");
    sample().save(&path).unwrap();
    let failure = replace_file(&path, |out| {
        out.write_all(&[0; 100_000])?;
        Err(io::Error::from(io::ErrorKind::StorageFull))
    });
    assert!(failure.is_err());
    assert_eq!(Chances::load(&path).unwrap(), sample());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn saving_follows_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (target, link) = (folder.path().join("target"), folder.path().join("link"));
    fs::write(&target, "old").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&target, &link).unwrap();
    sample().save(&link).unwrap();
    assert_eq!(Chances::load(&target).unwrap(), sample());
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
}
