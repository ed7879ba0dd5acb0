//! Parsing the arguments: paths in any form, a file in place of a command, and errors safe to print.

use std::ffi::OsString;
use std::path::{Path, PathBuf, is_separator};

use clap::builder::{PathBufValueParser, TypedValueParser, ValueParser};
use clap::error::{ContextKind, ErrorKind};
use clap::{ArgMatches, Command, Error};

use crate::output::clean_lines;
use crate::samples;
use crate::text::{clean, words};

pub(super) fn parse(arguments: &[OsString]) -> Result<ArgMatches, Error> {
    let error = match matches(arguments) {
        Ok(matches) => return Ok(matches),
        Err(error) => error,
    };
    if let Some(matches) = as_file_to_open(arguments, &error) {
        return Ok(matches);
    }
    // An error quotes arguments between its own colour codes, so it is made again from clean ones.
    let cleaned: Vec<OsString> = arguments
        .iter()
        .map(|argument| clean(&argument.to_string_lossy()).as_ref().into())
        .collect();
    Err(matches(&cleaned).err().unwrap_or_else(|| {
        let message = clean_lines(error.to_string().trim_start_matches("error: "));
        Error::raw(error.kind(), message)
    }))
}

fn matches(arguments: &[OsString]) -> Result<ArgMatches, Error> {
    with_typed_paths(super::command()).try_get_matches_from(arguments)
}

/// Reads `gameboard FILE` as `gameboard samples FILE`, unless the word is more likely a mistyped command.
fn as_file_to_open(arguments: &[OsString], error: &Error) -> Option<ArgMatches> {
    if error.kind() != ErrorKind::InvalidSubcommand {
        return None;
    }
    let word = error.get(ContextKind::InvalidSubcommand)?.to_string();
    let at =
        1 + arguments.iter().skip(1).position(|argument| argument.to_string_lossy() == word)?;
    let path = Path::new(&arguments[at]);
    let is_file = path.is_file()
        || word.contains(is_separator)
        || path.extension().is_some_and(|ending| !ending.is_empty());
    let mut arguments = arguments.to_vec();
    arguments.insert(at, samples::ID.into());
    matches(&arguments)
        .ok()
        .filter(|matches| is_file && matches.subcommand_name() == Some(samples::ID))
}

/// Lets every path argument be a `file:` URL, or still have its quotes.
fn with_typed_paths(command: Command) -> Command {
    let resolve = |path: PathBuf| match path.to_str() {
        Some(typed) if !path.exists() => words::path(typed),
        _ => path,
    };
    let command = command.mut_args(|argument| {
        if argument.get_value_parser().type_id() == ValueParser::path_buf().type_id() {
            argument.value_parser(PathBufValueParser::new().map(resolve))
        } else {
            argument
        }
    });
    command.mut_subcommands(with_typed_paths)
}
