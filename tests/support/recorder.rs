//! Listens to what the program plays.

use std::io::{BufRead, BufReader};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use super::Home;

/// Stands in for the sound player: it keeps each file, and names it on a pipe.
pub struct Recorder(Receiver<String>);

impl Recorder {
    pub fn install(home: &Home) -> Self {
        let pipe = home.path().join("heard");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        home.write("record.sh", "cp \"$1\" $$.wav && echo \"$PWD/$$.wav\" > heard");
        home.write("settings.toml", "[app]\nsound_player = \"sh record.sh\"\n");
        let (sender, names) = mpsc::channel();
        let pipe = fs::File::options().read(true).write(true).open(pipe).unwrap();
        thread::spawn(move || {
            BufReader::new(pipe)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|name| sender.send(name))
        });
        Self(names)
    }

    /// The next sound, which must be a valid WAV that is audible, unclipped and free of clicks.
    pub fn next(&self) -> Vec<i16> {
        let mut wav =
            hound::WavReader::open(self.0.recv_timeout(Duration::from_secs(60)).unwrap()).unwrap();
        let samples: Vec<i16> = wav.samples().map(Result::unwrap).collect();
        let peak = samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
        assert!((3_000..30_000).contains(&peak), "peak {peak}");
        assert!((0.03..2.0).contains(&(samples.len() as f32 / wav.spec().sample_rate as f32)));
        assert!(samples[0].abs() < 200 && samples[samples.len() - 1].abs() < 200);
        samples
    }
}
