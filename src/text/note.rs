//! Lines of output, each with a tone that says what it means.

use std::collections::{VecDeque, vec_deque};
use std::fmt;

/// What a line of output means. The theme decides how each looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// The command that was typed.
    Echo,
    Muted,
    Heading,
    Good,
    Warning,
    Error,
    /// About the player in this seat, counted from 0.
    Player(usize),
}

/// Output in one tone. It may hold several lines; those with tabs are table rows and never wrap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub tone: Tone,
    pub text: String,
}

impl Note {
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { tone, text: text.into() }
    }
}

/// The most recent output, a note for each line.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    lines: VecDeque<Note>,
    bytes: usize,
}

impl Transcript {
    const MAX_LINES: usize = 10_000;
    const MAX_BYTES: usize = 4 << 20;

    pub fn push(&mut self, note: Note) {
        if note.text.contains('\n') {
            return self.extend(note.text.split('\n').map(|line| Note::new(note.tone, line)));
        }
        self.bytes += note.text.len();
        self.lines.push_back(note);
        while self.lines.len() > Self::MAX_LINES || self.bytes > Self::MAX_BYTES {
            self.bytes -= self.lines.pop_front().map_or(0, |oldest| oldest.text.len());
        }
    }

    /// Removes the newest line if it has this tone.
    pub fn retract(&mut self, tone: Tone) {
        if let Some(newest) = self.lines.back().filter(|note| note.tone == tone) {
            self.bytes -= newest.text.len();
            self.lines.pop_back();
        }
    }

    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &Note> {
        self.lines.iter()
    }
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines().try_for_each(|line| writeln!(f, "{}", line.text))
    }
}

impl Extend<Note> for Transcript {
    fn extend<I: IntoIterator<Item = Note>>(&mut self, notes: I) {
        for note in notes {
            self.push(note);
        }
    }
}

impl IntoIterator for Transcript {
    type Item = Note;
    type IntoIter = vec_deque::IntoIter<Note>;

    fn into_iter(self) -> Self::IntoIter {
        self.lines.into_iter()
    }
}
