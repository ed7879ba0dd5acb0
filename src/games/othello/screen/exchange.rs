//! Opening the games of other programs, and exporting to them.

use super::OthelloScreen;
use crate::games::othello::Othello;
use crate::games::othello::game::OthelloGame;
use crate::games::othello::notation::{self, Format};
use crate::plugin::{GamePlugin, files};
use crate::screen::Context;
use crate::session::{Record, Session};
use crate::text::{FileError, Source, Tone, looks_like, words};
use crate::ui::{Answers, Form};

const GAME: &str = "Game";
const FORMAT: &str = "Format";
const FILE: &str = "File";
const FORMATS: [(Format, &str, &str); 3] = [
    (Format::Moves, "move string", "txt"),
    (Format::Pgn, "PGN", "pgn"),
    (Format::Ggf, "GGF", "ggf"),
];

struct Import {
    session: Session<OthelloGame>,
    has_more: bool,
    warning: Option<String>,
}

fn import(source: &Source) -> Result<Import, FileError> {
    let (session, has_more) = files::first_game::<Othello>(source)?;
    let listing = match Record::find_in(source) {
        Some(_) => None,
        None => notation::read(source).and_then(|mut games| games.next()),
    };
    Ok(Import { session, has_more, warning: listing.and_then(|game| game.warning(source, 1)) })
}

/// Whether text pasted in the console is a game to open, and not a command on each line.
pub(super) fn is_game(text: &str) -> bool {
    let is_command = |line: &str| line.replace(' ', "").len() <= 2 || line.starts_with(['/', '#']);
    !text.split(['\n', '\r']).map(str::trim).all(is_command)
        && notation::read(&Source::new("", text.as_bytes().to_vec())).is_some()
}

/// Whether text that is no game was more likely meant as the name of a file.
fn is_file_name(typed: &str) -> bool {
    if typed.contains(['\n', '\r']) || looks_like(typed).is_some() {
        return false;
    }
    let path = words::path(typed);
    let is_word = |text: &str| text.chars().all(char::is_alphabetic);
    path.is_absolute()
        || path.exists()
        || path
            .extension()
            .is_some_and(|ending| !ending.is_empty() && is_word(&ending.to_string_lossy()))
        || !typed.contains([' ', ',']) && !typed.starts_with(|c: char| c.is_ascii_digit())
}

impl OthelloScreen {
    pub(super) fn ask_what_to_open(&mut self, cx: &mut Context) {
        let form = Form::new("Open a game", "open")
            .path(GAME, "", "f5d6c3, a position, or a file")
            .note("It reads PGN, GGF, SGF, WTHOR and diagrams. The present game stays saved.");
        cx.ask(form, |screen: &mut Self, answers, cx| screen.open(answers.text(GAME), cx));
    }

    /// Opens a file by its name, or else the text itself.
    pub(super) fn open(&mut self, typed: &str, cx: &mut Context) -> Result<(), String> {
        let pasted = Source::new("the text", typed.trim().as_bytes().to_vec());
        let source = match files::find::<Othello>(typed.trim()) {
            Ok(file) => file,
            Err(_) if notation::read(&pasted).is_some() => pasted,
            Err(_) if !is_file_name(typed.trim()) => match (cx.game_title_of)(&pasted) {
                Some(title) if title != Othello::TITLE => {
                    return Err(format!("That looks like a game of {title}."));
                }
                _ => pasted.clone(),
            },
            Err(problem) => {
                return Err(format!("Expected moves, a position or a file. {problem}."));
            }
        };
        let name = source.name().to_owned();
        cx.load(self, &name, move |_| import(&source), Self::show_imported)
    }

    fn show_imported(
        &mut self,
        imported: Result<Import, FileError>,
        cx: &mut Context,
    ) -> Result<(), String> {
        let Import { session, has_more, warning } =
            imported.map_err(|problem| format!("In {problem}."))?;
        self.carry_on(session, true, cx);
        if self.board().turn().is_some() && self.session.game().setup.levels == [None; 2] {
            self.console.say(Tone::Muted, "Press o to give a side to the computer.");
        }
        if let Some(warning) = warning {
            self.console.say(Tone::Warning, format!("In {warning}."));
        }
        if has_more {
            let advice = "This is the first game in the file. The Samples tab opens any of them.";
            self.console.say(Tone::Warning, advice);
        }
        Ok(())
    }

    pub(super) fn ask_where_to_export(&mut self, cx: &mut Context) {
        let moves = notation::write(Format::Moves, self.board(), &Default::default());
        let form = Form::new("Export the game", "write")
            .choice(FORMAT, FORMATS.map(|(_, name, _)| name), 0)
            .note(moves.trim())
            .path(FILE, &files::unused_name("othello", &FORMATS.map(|(.., ending)| ending)), "")
            .note("A name without an ending gets that of the format.");
        cx.ask(form, Self::export);
    }

    fn export(&mut self, answers: &Answers, cx: &mut Context) -> Result<(), String> {
        let (chosen, _, usual) = FORMATS[answers.choice(FORMAT)];
        let mut path = words::path(answers.text(FILE));
        if path.extension().is_none() && !path.to_string_lossy().ends_with(std::path::is_separator)
        {
            path.set_extension(usual);
        }
        let ending = path.extension().unwrap_or_default();
        let named = FORMATS[1..].iter().find(|(_, _, known)| ending.eq_ignore_ascii_case(known));
        let format = named.map_or(chosen, |&(format, ..)| format);
        let text =
            notation::write(format, self.board(), &self.session.game().setup.exported_details());
        files::export(self, path, text, cx).map_err(|problem| problem.to_string())
    }
}
