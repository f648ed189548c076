//! The commands that read traces and models, run as a user runs them.
#![cfg(feature = "cli")]

mod files;
mod game;
mod memory;
mod predict;

use std::fs;
use std::process::{Command, Stdio};

const DUEL: &str = include_str!("../../data/synthetic_duel.csv");

/// The header and these rows of the synthetic duel.
fn duel(rows: std::ops::Range<usize>) -> String {
    let lines: Vec<&str> = DUEL.split_inclusive('\n').collect();
    lines[0].to_owned() + &lines[1..][rows].concat()
}

/// A folder to run commands in.
struct Desk(tempfile::TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| fs::write(desk.path(name), text).unwrap());
        desk
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_forecase"));
        command.args(arguments.split(' ')).current_dir(&self.0);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The standard output of a command that succeeds.
    fn run(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The message of a command that is refused, which is not a panic.
    fn refuse(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)), "{arguments}: {}", output.status);
        String::from_utf8(output.stderr).unwrap()
    }
}

fn rows(csv: &str) -> Vec<Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect()).collect()
}
