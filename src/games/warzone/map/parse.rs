//! Tells the format of a map file, and reads it into a draft.

use std::str::FromStr;

use super::draft::{Draft, Syntax};
use super::problem::Problem;
use super::{conquest, domination, numbered};
use crate::text::{FileError, Source, Text, looks_like};

/// A line takes far more memory than its text, so the limit on files is not enough.
const MAX_LINES: usize = 2_500_000;

impl Draft {
    pub(crate) fn parse(text: &Text) -> Result<Self, FileError> {
        Self::parse_as(text, Syntax::Extended)
    }

    pub(crate) fn parse_as(text: &Text, syntax: Syntax) -> Result<Self, FileError> {
        check_length(text)?;
        let has = |name: &str| text.lines().any(|line| line.opens_section(name));
        if numbered::is_json_map(text) {
            numbered::read(text)
        } else if has("territories") {
            Ok(conquest::read(text, syntax))
        } else if has("countries") || has("borders") || has("files") {
            Ok(domination::read(text, syntax))
        } else if has("map") || has("continents") {
            Ok(conquest::read(text, syntax))
        } else {
            let first = text.lines().next().map(|line| line.number);
            let found = match looks_like(text.as_str()) {
                Some(form) => format!("this is not a map, but looks like {form}"),
                None if first.is_some() => "this is not a map".to_owned(),
                None => "the file is empty".to_owned(),
            };
            let expected = "expected [Continents], then [Territories] or [countries]";
            Err(text.error(first, format!("{found}; {expected}")))
        }
    }
}

impl FromStr for Draft {
    type Err = Problem;

    /// # Errors
    ///
    /// If the text is no map at all, or is past the limit on size.
    fn from_str(file: &str) -> Result<Self, Problem> {
        let text = Source::new("map", file.as_bytes().to_vec()).into_text();
        text.and_then(|text| Self::parse(&text))
            .map_err(|error| Problem::not_a_map(error.line, error.cause))
    }
}

pub(super) fn check_length(text: &Text) -> Result<(), FileError> {
    match text.as_str().lines().nth(MAX_LINES) {
        Some(_) => Err(text.error(None, format!("the map is past the limit of {MAX_LINES} lines"))),
        None => Ok(()),
    }
}
