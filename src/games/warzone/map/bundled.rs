//! The maps inside the program, and finding a map by name or path.

use std::path::Path;

use include_dir::{Dir, File, include_dir};

use super::{locate, parse};
use crate::text::{FileError, Source, Text, looks_like, words};

const MAPS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/maps");
/// The only folder among them that holds maps.
const INVALID: &str = "invalid";
const DEFAULT: &str = "world";

/// The bundled maps that can be played, the default first.
pub fn bundled_names() -> Vec<&'static str> {
    let mut names: Vec<_> = MAPS.files().map(name_of).collect();
    names.sort_by_key(|&name| (name != DEFAULT, name));
    names
}

/// The bundled map called `typed`, or else the file at `located`.
///
/// A bare name always means the bundled map. With `.map` after it, a file comes first.
pub fn find(typed: &str, located: &Path) -> Result<Text, FileError> {
    find_beside(typed, located, None)
}

/// The same for a command file in `folder`, where a file of a similar name may be.
pub fn find_beside(typed: &str, located: &Path, folder: Option<&Path>) -> Result<Text, FileError> {
    find_with(typed, located, folder, Source::read)
}

pub(super) fn find_with(
    typed: &str,
    located: &Path,
    folder: Option<&Path>,
    read: fn(&Path) -> Result<Source, FileError>,
) -> Result<Text, FileError> {
    let typed = words::path(typed).to_string_lossy().to_lowercase();
    let files = || MAPS.files().chain(MAPS.get_dir(INVALID).into_iter().flat_map(Dir::files));
    let bundled = |name: &str| {
        let file = files().find(|file| name_of(file) == name)?;
        Some(Source::new(name_of(file), file.contents()).into_text())
    };
    if let Some(text) = bundled(&typed) {
        return text;
    }
    let is_absent = located != Path::new("-") && matches!(located.try_exists(), Ok(false));
    let similar = match is_absent || located.is_dir() {
        true => locate::similar_file(located, folder)?,
        false => None,
    };
    let missing = is_absent && similar.is_none();
    let name = typed.strip_suffix(".map").unwrap_or(&typed);
    if missing && let Some(text) = bundled(name) {
        return text;
    }
    if missing && let Some(form) = looks_like(&typed) {
        let cause = format!("this looks like {form}; expected the name of a map file");
        return Err(FileError::new(&located.to_string_lossy(), None, cause));
    }
    let explained = |mut error: FileError| {
        if missing {
            error.cause += &match words::nearest(name, files().map(name_of)) {
                Some(near) => format!("; did you mean \"{near}\"?"),
                None => format!("; expected a map file or one of {}", bundled_names().join(", ")),
            };
        }
        error
    };
    let text = read(similar.as_deref().unwrap_or(located)).map_err(explained)?.into_text()?;
    parse::check_length(&text).map(|()| text)
}

fn name_of(file: &'static File<'static>) -> &'static str {
    file.path().to_str().unwrap_or_default().trim_end_matches(".map")
}
