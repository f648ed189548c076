//! Writes valid inputs to `corpus/`, for the fuzzer to start from.

#[path = "../../tests/trace/demo_writer.rs"]
mod demo_writer;

use std::fs;
use std::path::Path;

use forecase::model::Envelope;
use forecase_fuzz::samples::{KINDS, valid_files};

fn main() -> std::io::Result<()> {
    let duel: String = include_str!("../../data/synthetic_duel.csv").split_inclusive('\n').take(6).collect();
    let german = "Title\r\nmatch;Time (ms);entity;team;x;y;event\r\n1;0;a;t;1.234,5;−2;a;b\r\n;50;\"b\";;1;2;\r\n";
    let turns = "time,entity,action\n1,a,rock\n2,a,'=paper\n1,b,rock\n";
    let traces = [&duel, german, turns].map(|text| ("trace", [b"\0", text.as_bytes()].concat()));
    let models = (0..).zip(valid_files()).flat_map(|(kind, file)| {
        let payload = [&[kind], Envelope::read(&file[..]).unwrap().payload()].concat();
        // A first byte that is no kind's number passes the rest on as a whole file.
        [Some(payload), (kind == 1).then(|| [&[u8::MAX], &file[..]].concat())]
            .into_iter()
            .flatten()
            .map(|bytes| ("model", bytes))
    });
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/v2");
    let old_models = (0..).zip(KINDS).filter_map(|(number, kind)| {
        let envelope = Envelope::load(released.join(kind).with_extension("model")).ok()?;
        Some(("model", [&[number], envelope.payload()].concat()))
    });
    let rooms = "v 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nv 9 2 0\nv 20 2 3\nv 9 6 0\nf 1 2 3 4\nf 5 6 7\nl 6 1\n";
    let others = [("demo", demo_writer::skirmish()), ("navmesh", rooms.into())];
    let seeds = traces.into_iter().chain(others).chain(models).chain(old_models);
    for (number, (target, bytes)) in seeds.enumerate() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(format!("seed-{number}")), bytes)?;
    }
    Ok(())
}
