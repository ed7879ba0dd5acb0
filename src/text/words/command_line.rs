//! Splits another program's command line into words, by the quoting rules of this system.

/// The program and its arguments. `None` if a quote is left open.
pub fn split_command_line(line: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_for_windows(line) } else { shell_words::split(line).ok() }
}

/// Only double quotes are special there: backslashes and apostrophes are parts of paths.
fn split_for_windows(line: &str) -> Option<Vec<String>> {
    let escaped = line.split('"').enumerate().map(|(index, part)| {
        let (part, is_quoted) = (part.replace('\\', r"\\"), index % 2 == 1);
        if is_quoted { part } else { part.replace('\'', r"\'") }
    });
    shell_words::split(&Vec::from_iter(escaped).join("\"")).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes_and_apostrophes() {
        assert_eq!(
            split_for_windows(r#"C:\O'Neil\play.exe -q "\\pc\Tom's sounds\" {}"#).unwrap(),
            [r"C:\O'Neil\play.exe", "-q", r"\\pc\Tom's sounds\", "{}"]
        );
        assert_eq!(split_for_windows(r#""C:\Program Files"#), None);
    }
}
