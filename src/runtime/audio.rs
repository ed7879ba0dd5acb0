//! Hands sounds to the system's player, which needs no audio library at build time.

use std::cell::OnceCell;
use std::io::BufWriter;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::{env, thread};

use tempfile::TempPath;

use super::{Event, Sound, Waker};
use crate::text::{clean, words};

/// Sounds beyond this many at once are dropped, so that a slow player builds no backlog.
const MAX_PLAYING: usize = 4;
/// Stands for the WAV file in a player's command; without it the file comes last.
const FILE_PLACEHOLDER: &str = "{}";
/// Also names the WAV file, for a player such as PowerShell that would read a path as code.
const FILE_VARIABLE: &str = "GAMEBOARD_SOUND";
const PLAYERS: &[&str] = &[
    "paplay",
    "pw-play",
    "aplay -q",
    "afplay",
    "powershell -NoProfile -Command \"(New-Object Media.SoundPlayer $env:GAMEBOARD_SOUND).PlaySync()\"",
];

/// Why nothing is heard.
#[derive(Debug, thiserror::Error)]
pub enum AudioError {
    #[error("Silent: install paplay, pw-play or aplay, or name a sound player.")]
    NoPlayer,
    #[error("Silent: the sound player \"{}\" was not found.", clean(.0))]
    NotFound(String),
    #[error("Silent: the sound player \"{}\" failed ({status}).", clean(.player))]
    Failed { player: String, status: ExitStatus },
    #[error("Silent: a sound could not be played: {0}.")]
    Io(#[from] hound::Error),
}

/// Plays sounds without ever making the caller wait.
pub struct Audio {
    muted: bool,
    command: String,
    player: OnceCell<Result<Vec<String>, AudioError>>,
    playback: Arc<Playback>,
    has_reported: bool,
}

/// What is shared with the threads that wait for the player.
struct Playback {
    playing: AtomicUsize,
    /// The files being played. `None` once the [`Audio`] is dropped, so that no more are made.
    files: Mutex<Option<Vec<TempPath>>>,
    first_failure: OnceLock<AudioError>,
}

impl Audio {
    /// An empty `command` means the first of the usual players that is installed.
    pub fn new(command: &str, muted: bool) -> Self {
        let playback = Playback {
            playing: AtomicUsize::new(0),
            files: Mutex::new(Some(Vec::new())),
            first_failure: OnceLock::new(),
        };
        Self {
            muted,
            command: command.trim().to_owned(),
            player: OnceCell::new(),
            playback: Arc::new(playback),
            has_reported: false,
        }
    }

    /// The player's name, or why nothing is heard.
    pub fn status(&self) -> Result<&str, &AudioError> {
        let words = self.player()?;
        self.playback.first_failure.get().map_or(Ok(&words[0]), Err)
    }

    /// The player's first failure, once.
    pub fn new_failure(&mut self) -> Option<&AudioError> {
        let failure = self.playback.first_failure.get().filter(|_| !self.has_reported)?;
        self.has_reported = true;
        Some(failure)
    }

    /// Starts a sound. `waker` is woken when there is a [`Audio::new_failure`].
    pub fn play(&self, sound: Sound, waker: &Waker) {
        if self.muted || self.playback.playing.load(Ordering::Relaxed) >= MAX_PLAYING {
            return;
        }
        let Ok(player) = self.player().map(<[String]>::to_vec) else { return };
        let (playback, waker) = (self.playback.clone(), waker.clone());
        playback.playing.fetch_add(1, Ordering::Relaxed);
        thread::spawn(move || {
            if let Err(failure) = playback.play(player, sound)
                && playback.first_failure.set(failure).is_ok()
            {
                waker.send(Event::Wake);
            }
            playback.playing.fetch_sub(1, Ordering::Relaxed);
        });
    }

    fn player(&self) -> Result<&[String], &AudioError> {
        self.player.get_or_init(|| find_player(&self.command)).as_deref()
    }
}

impl Drop for Audio {
    /// Removes the files, as their threads may not outlive the program.
    fn drop(&mut self) {
        *self.playback.files() = None;
    }
}

impl Playback {
    fn files(&self) -> MutexGuard<'_, Option<Vec<TempPath>>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn play(&self, player: Vec<String>, sound: Sound) -> Result<(), AudioError> {
        let (mut file, path) = {
            let Some(files) = &mut *self.files() else { return Ok(()) };
            let file = tempfile::Builder::new().prefix("gameboard-").suffix(".wav").tempfile();
            let (file, path) = file.map_err(hound::Error::from)?.into_parts();
            let name = path.to_path_buf();
            files.push(path);
            (file, name)
        };
        let written = sound.write_wav(BufWriter::new(&mut file));
        drop(file);
        let outcome = written.map_err(AudioError::from).and_then(|()| run_player(player, &path));
        if let Some(files) = &mut *self.files() {
            files.retain(|file| **file != *path);
        }
        outcome
    }
}

fn find_player(command: &str) -> Result<Vec<String>, AudioError> {
    let installed = |command: &str| {
        let words = words::split_command_line(command)?;
        is_installed(words.first()?).then_some(words)
    };
    if command.is_empty() {
        return PLAYERS.iter().find_map(|player| installed(player)).ok_or(AudioError::NoPlayer);
    }
    let as_path = || {
        let path = words::path(command).canonicalize().ok().filter(|path| path.is_file())?;
        Some(vec![path.to_str()?.to_owned()])
    };
    installed(command).or_else(as_path).ok_or_else(|| AudioError::NotFound(command.to_owned()))
}

fn is_installed(program: &str) -> bool {
    let is_file =
        |path: &Path| path.is_file() || path.with_extension(env::consts::EXE_EXTENSION).is_file();
    // Joining an absolute path gives that path, so this covers a full path too.
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .any(|folder| is_file(&folder.join(program)))
}

fn run_player(mut words: Vec<String>, file: &Path) -> Result<(), AudioError> {
    if !words.iter().any(|word| word.contains(FILE_PLACEHOLDER) || word.contains(FILE_VARIABLE)) {
        words.push(FILE_PLACEHOLDER.to_owned());
    }
    let status = player_command(&words[0], file)
        .args(words[1..].iter().map(|word| word.replace(FILE_PLACEHOLDER, &file.to_string_lossy())))
        .env(FILE_VARIABLE, file)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .map_err(hound::Error::from)?;
    if status.success() {
        Ok(())
    } else {
        Err(AudioError::Failed { player: words.swap_remove(0), status })
    }
}

/// On Unix a shell removes the file after the player, even if a signal has ended this program.
fn player_command(program: &str, file: &Path) -> Command {
    const PLAY_AND_REMOVE: &str =
        r#"trap : HUP INT TERM; "$@"; status=$?; rm -f -- "$0"; exit $status"#;
    if !cfg!(unix) {
        return Command::new(program);
    }
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", PLAY_AND_REMOVE]).arg(file).arg(program);
    shell
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::runtime::EventLoop;

    #[test]
    fn a_player_that_names_the_variable_gets_the_file_there_and_not_as_an_argument() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("O'Neil $x.wav");
        std::fs::write(&file, "RIFF").unwrap();
        let player = r#"sh -c 'test -s "$GAMEBOARD_SOUND" && test $# = 0' sh"#;
        run_player(find_player(player).unwrap(), &file).unwrap();
    }

    #[test]
    fn a_failure_wakes_the_loop_and_is_reported_once() {
        let (mut audio, events) = (Audio::new("false", false), EventLoop::new());
        audio.play(Sound::REFUSED, &events.waker());
        events.wait(None);
        assert!(matches!(audio.new_failure(), Some(AudioError::Failed { .. })));
        assert!(audio.new_failure().is_none() && audio.status().is_err());
        assert_eq!(audio.playback.files().as_ref().map(Vec::len), Some(0));
    }
}
