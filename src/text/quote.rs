//! Quoting and describing outside text in a message.

use std::borrow::Cow;

/// Makes one line safe to print: every kind of space becomes a plain one, invisible marks go,
/// and control characters become `�`.
pub fn clean(line: &str) -> Cow<'_, str> {
    if line.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return line.into();
    }
    let cleaned = line.chars().filter_map(|c| match c {
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' => None,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        _ if c.is_whitespace() => Some(' '),
        _ if c.is_control() => Some(char::REPLACEMENT_CHARACTER),
        _ => Some(c),
    });
    cleaned.collect::<String>().into()
}

/// The name of a well-known format that is not text.
pub(super) fn binary_format(bytes: &[u8]) -> Option<&'static str> {
    let signatures: [(&[u8], &str); 7] = [
        (b"PK", "a zip archive or an office document"),
        (b"\x1f\x8b", "a gzip archive"),
        (b"BZh", "a bzip2 archive"),
        (b"7z", "a 7-Zip archive"),
        (b"%PDF", "a PDF document"),
        (b"\x89PNG", "a PNG picture"),
        (b"\xff\xd8\xff", "a JPEG picture"),
    ];
    signatures.into_iter().find_map(|(start, name)| bytes.starts_with(start).then_some(name))
}

/// The name of a well-known format that `text` opens like, for a message that refuses it.
pub fn looks_like(text: &str) -> Option<&'static str> {
    let openings = [
        ("http://", "a web address"),
        ("https://", "a web address"),
        ("gameboard record", "a saved game"),
        ("%PDF", "a PDF document"),
        ("{\\rtf", "an RTF document"),
        ("{", "JSON"),
        ("[\n{", "JSON"),
        ("[{", "JSON"),
        ("<", "XML or HTML"),
        ("(;", "SGF or GGF"),
        ("[Event ", "PGN"),
    ];
    let text = text.trim_start();
    openings.into_iter().find_map(|(opening, name)| text.starts_with(opening).then_some(name))
}

/// The start of `text`, short enough to quote in a message.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{}...", &text[..cut]).into(),
        None => text.into(),
    }
}
