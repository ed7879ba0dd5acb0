//! Runs the real program, with or without a terminal, for the flow tests and the benchmarks.

// Each program that includes this uses a different part of it.
#![allow(dead_code)]

mod lines;
mod recorder;
mod report;
mod ssh;
mod terminal;

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
#[allow(unused_imports)]
pub use {
    lines::Lines,
    recorder::Recorder,
    report::{Report, milliseconds, percentile},
    ssh::{Invitation, has_ssh},
    terminal::Terminal,
};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_gameboard");

/// A temporary `GAMEBOARD_HOME` without sound. The program also runs in it.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.write("settings.toml", "[app]\nsound = false\n");
        home
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// The program without a terminal.
    pub fn command(&self, arguments: &[&str]) -> assert_cmd::Command {
        assert_cmd::Command::from_std(self.process(arguments))
    }

    pub fn process(&self, arguments: &[&str]) -> std::process::Command {
        let mut command = std::process::Command::new(PROGRAM);
        command.args(arguments).env("GAMEBOARD_HOME", self.path()).current_dir(self.path());
        command
    }

    /// Runs the program on `input`, and returns its exit status, output and errors.
    pub fn run(&self, arguments: &[&str], input: impl Into<Vec<u8>>) -> (i32, String, String) {
        let output = self.command(arguments).write_stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    /// The program in a terminal of 80x24.
    pub fn open(&self, arguments: &[&str]) -> Terminal {
        Terminal::open(self.path(), PROGRAM, arguments, (80, 24))
    }

    /// The contents of one game's saved records, oldest first.
    pub fn saved(&self, game: &str) -> Vec<String> {
        let files = fs::read_dir(self.path().join("games").join(game)).into_iter().flatten();
        let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
        paths.retain(|path| path.extension() == Some("txt".as_ref()));
        paths.sort();
        paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
    }
}

/// A file of this repository.
pub fn project(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// A file of the outside data, for tests that are `#[ignore]`d.
pub fn corpus(path: &str) -> PathBuf {
    let root = std::env::var_os("GAMEBOARD_CORPUS").expect("GAMEBOARD_CORPUS is not set");
    fs::canonicalize(root).unwrap().join(path)
}

/// The objects that `--json` printed.
pub fn objects(output: &str) -> Vec<serde_json::Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Says, past the test harness's capture, that the running test cannot check something here.
pub fn report_skip(reason: &str) {
    use std::io::Write;
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let _ = writeln!(std::io::stderr(), "SKIPPED {test}: {reason}");
}
