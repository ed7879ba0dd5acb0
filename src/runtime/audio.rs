//! Hands sounds to the system's player, which needs no audio library at build time.

use std::cell::OnceCell;
use std::io::BufWriter;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, thread};

use super::Sound;

/// Sounds beyond this many at once are dropped, so that a slow player builds no backlog.
const MAX_VOICES: usize = 4;
/// Stands for the WAV file in a player's command; without it the file comes last.
const FILE: &str = "{}";
const PLAYERS: &[&str] = &[
    "paplay",
    "pw-play",
    "aplay -q",
    "afplay",
    "powershell -NoProfile -Command \"(New-Object Media.SoundPlayer '{}').PlaySync()\"",
];

/// Plays sounds without ever making the caller wait.
pub struct Audio {
    muted: bool,
    command: String,
    player: OnceCell<Result<Vec<String>, String>>,
    voices: Arc<AtomicUsize>,
}

impl Audio {
    /// An empty `command` means the first of the usual players that is installed.
    pub fn new(command: &str, muted: bool) -> Self {
        Self {
            muted,
            command: command.trim().to_owned(),
            player: OnceCell::new(),
            voices: Arc::default(),
        }
    }

    /// The player's command, or why there is none.
    pub fn player(&self) -> Result<&[String], &str> {
        self.player.get_or_init(|| find_player(&self.command)).as_deref().map_err(String::as_str)
    }

    pub fn play(&self, sound: Sound) {
        if self.muted || self.voices.load(Ordering::Relaxed) >= MAX_VOICES {
            return;
        }
        let Ok(player) = self.player().map(<[String]>::to_vec) else { return };
        let voices = self.voices.clone();
        voices.fetch_add(1, Ordering::Relaxed);
        thread::spawn(move || {
            // A sound that fails is not worth interrupting a game for.
            let _ = run_player(player, sound);
            voices.fetch_sub(1, Ordering::Relaxed);
        });
    }
}

fn find_player(command: &str) -> Result<Vec<String>, String> {
    let installed = |command: &str| {
        let words = shell_words::split(command).ok()?;
        is_installed(words.first()?).then_some(words)
    };
    if command.is_empty() {
        let usual = PLAYERS.iter().find_map(|player| installed(player));
        usual.ok_or_else(|| {
            "Silent: install paplay, pw-play or aplay, or name a sound player.".into()
        })
    } else {
        installed(command)
            .ok_or_else(|| format!("Silent: the sound player \"{command}\" was not found."))
    }
}

fn is_installed(program: &str) -> bool {
    let is_file =
        |path: &Path| path.is_file() || path.with_extension(env::consts::EXE_EXTENSION).is_file();
    // Joining an absolute path gives that path, so this covers a full path too.
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .any(|folder| is_file(&folder.join(program)))
}

fn run_player(mut words: Vec<String>, sound: Sound) -> hound::Result<()> {
    let mut file = tempfile::Builder::new().prefix("gameboard-").suffix(".wav").tempfile()?;
    sound.write_wav(BufWriter::new(file.as_file_mut()))?;
    let path = file.into_temp_path();
    if !words.iter().any(|word| word.contains(FILE)) {
        words.push(FILE.to_owned());
    }
    Command::new(&words[0])
        .args(words[1..].iter().map(|word| word.replace(FILE, &path.to_string_lossy())))
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()?;
    Ok(())
}
