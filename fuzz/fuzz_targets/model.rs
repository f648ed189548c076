//! The model loader. The first byte chooses a kind, and the rest is sealed with a correct checksum.
#![no_main]

use forecase::model::Envelope;
use forecase_fuzz::models::check;
use forecase_fuzz::samples::KINDS;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [kind, rest @ ..] = bytes else { return };
    match KINDS.get(usize::from(*kind)) {
        Some(kind) => check(&Envelope::read(&Envelope::seal(kind, rest).unwrap()[..]).unwrap()),
        None => Envelope::read(rest).iter().for_each(check),
    }
});
