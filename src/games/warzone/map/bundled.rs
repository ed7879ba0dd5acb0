//! The maps inside the program, and finding a map by name or path.

use std::path::Path;

use include_dir::{Dir, File, include_dir};

use super::draft;
use crate::session::{FileError, Source, Text, words};

const MAPS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/maps");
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
    find_with(typed, located, Source::read)
}

pub(super) fn find_with(
    typed: &str,
    located: &Path,
    read: fn(&Path) -> Result<Source, FileError>,
) -> Result<Text, FileError> {
    let typed = words::path(typed).to_string_lossy().to_lowercase();
    let missing = matches!(located.try_exists(), Ok(false));
    let name = typed.strip_suffix(".map").filter(|_| missing).unwrap_or(&typed);
    let files = || MAPS.files().chain(MAPS.dirs().flat_map(Dir::files));
    if let Some(file) = files().find(|file| name_of(file) == name) {
        return Source::new(name_of(file), file.contents()).into_text();
    }
    let explained = |mut error: FileError| {
        if missing && located != Path::new("-") {
            error.cause += &match words::nearest(name, files().map(name_of)) {
                Some(near) => format!("; did you mean \"{near}\"?"),
                None => format!("; expected a map file or one of {}", bundled_names().join(", ")),
            };
        }
        error
    };
    let text = read(located).map_err(explained)?.into_text()?;
    draft::check_length(&text).map(|()| text)
}

fn name_of(file: &'static File<'static>) -> &'static str {
    file.path().to_str().unwrap_or_default().trim_end_matches(".map")
}
