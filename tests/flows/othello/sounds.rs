//! What reaches the sound player.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use gameboard::games::othello::Position;

use super::players::Kind::{Plain, Screen};
use super::players::{Match, PASSES, WIPE_OUT};
use crate::support::Home;

/// Stands in for the sound player: it keeps each file, and names it on a pipe.
struct Recorder(Receiver<String>);

impl Recorder {
    fn install(home: &Home) -> Self {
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
    fn next(&self) -> Vec<i16> {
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

#[test]
fn each_event_has_a_sound_of_its_own() {
    let homes = [Home::new(), Home::new()];
    let [white, black] = [&homes[0], &homes[1]].map(Recorder::install);
    let mut game = Match::through(Screen, Plain, homes, |port| port);
    let play = |game: &mut Match, moves: &str| -> Vec<_> {
        let heard = (0..moves.len()).step_by(2).map(|start| {
            game.play(&moves[start..start + 2]);
            (black.next(), white.next())
        });
        heard.collect()
    };

    game.black.types("a1");
    let illegal = black.next();
    game.black.types("/hello");
    let chat = white.next();
    let wipe_out = play(&mut game, WIPE_OUT);
    let (plain_move, (win, loss)) = (&wipe_out[0].0, &wipe_out[8]);

    game.white.types("/rematch");
    game.black.sees("wants a rematch").types("/rematch").sees("Game started.");
    game.position = Position::START;
    let passes = play(&mut game, PASSES);
    let (corner, pass) = (&passes[5].0, &passes[13].0);
    let mut heard =
        HashSet::from([&illegal, &chat, plain_move, win, loss, corner, pass].map(Vec::clone));
    assert_eq!(heard.len(), 7);

    // On the way to the end, somebody flips many discs and somebody falls far behind.
    while let Some(square) = game.position.legal_moves().next() {
        heard.extend(play(&mut game, &square.to_string()).into_iter().flat_map(<[_; 2]>::from));
    }
    assert_eq!(heard.len(), 9);
}
