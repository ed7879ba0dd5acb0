//! Paths as people type them, and as terminals paste a file that is dropped on them.

use std::fs;
use std::path::{Path, PathBuf, is_separator};

use url::Url;

use crate::text::sandbox;

const QUOTES: [char; 2] = ['"', '\''];

/// The path that `typed` names. It may be plain, quoted or escaped as for a shell, or a `file:`
/// URL. `~` is the home folder.
pub fn path(typed: &str) -> PathBuf {
    if sandbox::is_active() {
        return sandbox::nowhere();
    }
    let bare = unquote(typed.trim());
    if bare.starts_with("file:/")
        && let Some(path) = Url::parse(&bare).ok().and_then(|url| url.to_file_path().ok())
    {
        return path;
    }
    match (bare.strip_prefix("~/").or((bare == "~").then_some("")), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(bare),
    }
}

fn unquote(typed: &str) -> String {
    let inside = QUOTES.iter().find_map(|&quote| typed.strip_prefix(quote)?.strip_suffix(quote));
    // Apostrophes within a name are not quotes, and a backslash before a letter is a Windows
    // separator, as no terminal escapes letters.
    let is_quoted = inside.is_some()
        || QUOTES
            .iter()
            .any(|&quote| typed.starts_with(quote) && typed.contains(&format!("{quote}/")));
    let has_separator =
        typed.split('\\').skip(1).any(|rest| rest.starts_with(char::is_alphanumeric));
    if cfg!(unix)
        && (is_quoted || typed.contains('\\'))
        && !has_separator
        && let Ok([word]) = shell_words::split(typed).as_deref()
    {
        return word.clone();
    }
    inside.unwrap_or(typed).to_owned()
}

/// A half-typed path without its quotes and escapes. Its quote may still be open.
pub fn plain_stem(stem: &str) -> String {
    match stem.chars().next().filter(|first| QUOTES.contains(first)) {
        Some(quote) if stem.matches(quote).count() == 1 => unquote(&format!("{stem}{quote}")),
        _ => unquote(stem),
    }
}

/// The files and folders that a half-typed path could become, without quotes or escapes.
pub fn path_completions(stem: &str) -> Vec<String> {
    let stem = plain_stem(stem);
    let (folder, name) = stem.split_at(stem.rfind(is_separator).map_or(0, |at| at + 1));
    let listing = fs::read_dir(Path::new(".").join(path(folder))).into_iter().flatten().flatten();
    let mut files: Vec<_> = listing
        .filter_map(|file| Some((file.file_name().into_string().ok()?, file.path())))
        .filter(|(file, _)| !file.starts_with('.') || name.starts_with('.'))
        .collect();
    // Other letter cases are offered only when nothing fits as typed.
    if files.iter().any(|(file, _)| file.starts_with(name)) {
        files.retain(|(file, _)| file.starts_with(name));
    }
    files.sort();
    let complete = |(file, path): (String, PathBuf)| {
        format!("{folder}{file}{}", if path.is_dir() { "/" } else { "" })
    };
    files.into_iter().map(complete).collect()
}

/// Where a file named in a command is: as typed, or else in `folder`, beside the command file.
pub fn locate(typed: &str, folder: Option<&Path>) -> PathBuf {
    let path = path(typed);
    let beside = folder.filter(|_| !path.exists()).map(|folder| folder.join(&path));
    beside.filter(|beside| beside.exists()).unwrap_or(path)
}

#[cfg(test)]
mod tests {
    #[cfg(unix)]
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_plain_name_stays_as_it_is() {
        for name in [
            "it's",
            "Tom's and Ann's.txt",
            "'tis Tom's.txt",
            "my game.txt",
            "#1 100%20.txt",
            "file:notes",
            r"C:\Users\Tom\a b.txt",
            r"maps\world.map",
            r"\\server\games\a.txt",
        ] {
            assert_eq!(path(name), Path::new(name));
            assert_eq!(path(&format!(" \"{name}\" ")), Path::new(name));
        }
        assert_eq!(path("'Tom's.txt'"), Path::new("Tom's.txt"));
    }

    #[cfg(unix)]
    #[test]
    fn a_dropped_path_loses_its_quotes_and_escapes() {
        for (typed, meant) in [
            (r"My\ Games/a\ b.txt ", "My Games/a b.txt"),
            (r"Tom\'s\ \(1\).txt", "Tom's (1).txt"),
            (r"'Tom'\''s.txt'", "Tom's.txt"),
            ("'My Games'/a.txt", "My Games/a.txt"),
            ("file:///a%20b\r\n", "/a b"),
            ("'file://localhost/caf%C3%A9'", "/café"),
        ] {
            assert_eq!(path(typed), Path::new(meant), "{typed}");
        }
        assert_eq!(path(r"~/My\ Games"), std::env::home_dir().unwrap().join("My Games"));
    }

    #[cfg(unix)]
    proptest! {
        #![proptest_config(crate::testing::seeded(200))]
        #[test]
        fn any_name_survives_quoting_and_urls(name in "/[a-cé '\"#%$&()?]{0,12}z") {
            let url = Url::from_file_path(&name).unwrap();
            prop_assert_eq!(path(&shell_words::quote(&name)), Path::new(&name));
            prop_assert_eq!(path(url.as_str()), Path::new(&name));
            prop_assert_eq!(path(&name), Path::new(&name));
        }
    }
}
