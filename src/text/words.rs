//! Reading what people type, and writing small pieces of English.

mod command_line;
mod paths;

pub use command_line::split_command_line;
pub use paths::{locate, path, path_completions, plain_stem};

/// The first word of `line`, and the rest without the spaces round it.
pub fn split_first(line: &str) -> (&str, &str) {
    let line = line.trim();
    line.split_once(char::is_whitespace)
        .map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The candidate that `word` is most likely a typo of, if any is near.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    let allowed = (length / 3).clamp(1, 3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed && distance < length)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// ` Did you mean "x"?` with its leading space, or nothing when no candidate is near.
pub fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, candidates).map(|near| format!(" Did you mean \"{near}\"?")).unwrap_or_default()
}

/// `1 army`, `2 armies`.
pub fn count(number: impl TryInto<u64>, one: &str, many: &str) -> String {
    match number.try_into().unwrap_or(0) {
        1 => format!("1 {one}"),
        number => format!("{number} {many}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typos_find_their_word_and_nonsense_finds_none() {
        let commands = ["loadmap", "validatemap", "uc", "d"];
        assert_eq!(nearest("LAODMAP", commands), Some("loadmap"));
        assert_eq!(nearest("validate", commands), None);
        assert_eq!(nearest("x", commands), None);
        assert_eq!(did_you_mean("cu", commands), " Did you mean \"uc\"?");
    }
}
