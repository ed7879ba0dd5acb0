//! Working out whether typed or pasted text is moves, a game file's text, or a file's name.

use std::path::Path;

use super::super::Connect;
use super::super::notation::{self, NotationError};
use super::super::rules::{Board, MovesError, Rules};
use crate::plugin::files;
use crate::text::{FileError, Source, clean, excerpt};

/// What the text turned out to be.
pub enum Import {
    /// A legal move string.
    Moves(String),
    File(Source),
}

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("Expected a move string such as 4453.")]
    Empty,
    #[error("Expected a move string such as 4453, or a file. {0}.")]
    File(FileError),
    #[error("{0}.")]
    Content(FileError),
    #[error("Not opened: {0}.")]
    Notation(#[from] NotationError),
    #[error("In \"{}\", {}.", excerpt(.0), .1)]
    Illegal(String, MovesError),
}

pub fn read(typed: &str, rules: Rules) -> Result<Import, ImportError> {
    let typed = typed.trim();
    let line = clean(typed);
    if typed.is_empty() {
        return Err(ImportError::Empty);
    }
    if typed.contains(['\n', '\r']) {
        let is_list = typed.contains('#') || typed.split(['\n', '\r']).any(has_score);
        return match legal_moves(&line, rules) {
            Ok(moves) if !is_list => Ok(Import::Moves(moves)),
            Err(error) if is_picture_or_broken_game(typed) => Err(error),
            _ => Ok(Import::File(Source::new("the pasted text", typed.as_bytes().to_vec()))),
        };
    }
    match (files::find::<Connect>(typed), legal_moves(&line, rules)) {
        (Ok(source), _) if !typed.chars().all(|symbol| symbol.is_ascii_digit()) => {
            Ok(Import::File(source))
        }
        (Err(problem), Err(error)) if is_file_name(typed, &error) => {
            Err(ImportError::File(problem))
        }
        (_, moves) => moves.map(Import::Moves),
    }
}

/// The last number is a move if it can be one, and otherwise perhaps a score.
fn legal_moves(line: &str, rules: Rules) -> Result<String, ImportError> {
    let check = |moves: Result<String, NotationError>| {
        let moves = moves?;
        match Board::from_moves(rules, &moves) {
            Ok(_) => Ok(moves),
            Err(cause) => Err(ImportError::Illegal(line.to_owned(), cause)),
        }
    };
    check(notation::moves_on(line, rules.size())).or_else(|error| match notation::listed(line) {
        Ok(listed) if listed.doubtful_score.is_none() => check(Ok(listed.moves)),
        _ => Err(error),
    })
}

/// Whether a line is a position with its score, and so no part of a longer game.
fn has_score(line: &str) -> bool {
    let line = clean(line);
    notation::listed(&line)
        .is_ok_and(|listed| listed.moves.len() > 2 && notation::moves(&line) != Ok(listed.moves))
}

/// Whether several lines that are not one legal game are no file of games either.
fn is_picture_or_broken_game(text: &str) -> bool {
    let first = text.split(['\n', '\r']).next().unwrap_or_default().trim();
    let is_numbered = first.starts_with("1.") || first.starts_with("1)");
    let is_other = !first.starts_with("gameboard") && !notation::is_address(first);
    is_numbered || (is_other && notation::other_form(first).is_some())
}

/// Whether text that is not moves was more likely meant as the name of a file.
fn is_file_name(typed: &str, error: &ImportError) -> bool {
    if notation::is_address(typed) || notation::other_form(typed).is_some() {
        return false;
    }
    let ending = Path::new(typed.trim_matches(['"', '\''])).extension().unwrap_or_default();
    let ending = ending.to_string_lossy();
    let has_ending = !ending.is_empty() && ending.chars().all(char::is_alphabetic);
    let is_word = matches!(error, ImportError::Notation(NotationError::NoSuchLetter(_)))
        && !typed.contains([' ', ','])
        && typed.chars().filter(|c| matches!(c.to_ascii_lowercase(), 'h'..='z')).count() > 1;
    has_ending || is_word || (typed.contains(['/', '\\']) && typed.contains(char::is_alphabetic))
}
