//! One game of a collection, in a few hundred bytes.

use crate::session::{GameInfo, GameStatus, Script};
use crate::text::{FileError, clean};

/// Stands between fields, and never in one.
const SEPARATOR: &str = "\t";

/// The games of a file, read one at a time.
pub type PackedGames<'a> = Box<dyn Iterator<Item = PackedGame> + 'a>;

/// One of the texts of a [`GameInfo`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    FirstPlayer,
    SecondPlayer,
    Result,
    Event,
    Date,
}

#[derive(Clone, Debug)]
pub struct PackedGame {
    fields: Box<str>,
    /// The fields as [`fold`] gives them.
    folded: Box<str>,
    pub status: GameStatus,
    /// In a code of the plugin's own.
    pub moves: Box<[u8]>,
    /// The whole game, if it has more than `moves` holds: comments, a warning or a fault.
    pub script: Option<Box<Script>>,
}

/// Without accents and in lower case, for searching and sorting.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let fields = text.split(SEPARATOR).map(|field| deunicode::deunicode(field).to_lowercase());
    fields.collect::<Vec<_>>().join(SEPARATOR)
}

impl PackedGame {
    pub fn new(info: &GameInfo, moves: Box<[u8]>) -> Self {
        let [first, second] = &info.players;
        Self::of_fields([first, second, &info.result, &info.event, &info.date], info.status, moves)
    }

    /// `fields` are in the order of [`Field`].
    pub fn of_fields(fields: [&str; 5], status: GameStatus, moves: Box<[u8]>) -> Self {
        let fields = fields.map(clean).join(SEPARATOR);
        Self { folded: fold(&fields).into(), fields: fields.into(), status, moves, script: None }
    }

    /// A game of which nothing is known but its fault.
    pub fn unreadable(fault: FileError) -> Self {
        let status = GameStatus::Unreadable;
        let mut script = Script::default();
        script.file.clone_from(&fault.file);
        script.fault = Some(fault);
        Self::of_fields(["", "", status.word(), "", ""], status, Box::default()).with_script(script)
    }

    pub fn with_script(self, script: Script) -> Self {
        Self { script: Some(Box::new(script)), ..self }
    }

    pub fn fault(&self) -> Option<&FileError> {
        self.script.as_ref()?.fault.as_ref()
    }

    pub fn get(&self, field: Field) -> &str {
        self.fields.split('\t').nth(field as usize).unwrap_or_default()
    }

    /// All the fields, folded.
    pub fn folded(&self) -> &str {
        &self.folded
    }

    /// The folded fields from `field` on, so that later ones break a tie.
    pub fn folded_from(&self, field: Field) -> &str {
        self.folded.splitn(field as usize + 1, '\t').last().unwrap_or_default()
    }
}
