//! Finding a map file whose name was typed in another case, or without `.map`.

use std::path::{Path, PathBuf};

use crate::text::{FileError, clean};

/// Bounds the search where folders, too, differ only in case.
const MAX_MATCHES: usize = 16;

/// The one file that `path` could mean, as typed or else in `folder`.
pub fn similar_file(path: &Path, folder: Option<&Path>) -> Result<Option<PathBuf>, FileError> {
    let places = [path.to_owned()].into_iter().chain(folder.map(|folder| folder.join(path)));
    for place in places {
        let mut with_ending = place.clone().into_os_string();
        with_ending.push(".map");
        for name in [place, with_ending.into()] {
            let mut files = in_any_case(&name);
            files.retain(|file| file.is_file());
            files.sort();
            if let [first, second, ..] = &files[..] {
                let cause = format!(
                    "this could be {} or {}; expected the exact name",
                    first.display(),
                    second.display()
                );
                return Err(FileError::new(&path.to_string_lossy(), None, clean(&cause)));
            }
            if !files.is_empty() {
                return Ok(files.pop());
            }
        }
    }
    Ok(None)
}

/// `path` if it exists, or else the paths that differ from it only in letter case.
fn in_any_case(path: &Path) -> Vec<PathBuf> {
    let mut found = vec![PathBuf::new()];
    for part in path {
        let wanted = part.to_string_lossy().to_lowercase();
        let matches = |folder: &PathBuf| {
            if folder.join(part).exists() {
                return vec![folder.join(part)];
            }
            let listing = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
            let names = listing.map(|entry| entry.file_name());
            let alike = names.filter(|name| name.to_string_lossy().to_lowercase() == wanted);
            alike.map(|name| folder.join(name)).collect()
        };
        found = found.iter().flat_map(matches).take(MAX_MATCHES).collect();
    }
    found
}
