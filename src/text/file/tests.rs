use proptest::prelude::*;

use super::*;

fn lines(bytes: Vec<u8>) -> Vec<String> {
    Source::new("f", bytes).into_text().unwrap().lines().map(|line| line.text.to_owned()).collect()
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let plain = "Québec €\nb c\n";
    let marked = format!("\u{feff}{plain}");
    let forms = [
        plain.into(),
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        b"Qu\xe9bec \x80\r\nb c\r\n\x1a".to_vec(),
        "Québec €\rb c".into(),
        "\n \t\n  Québec\u{a0}€\t\n\nb\tc \u{a0}".into(),
    ];
    for form in forms {
        assert_eq!(lines(form.clone()), ["Québec €", "b c"]);
        let whole = Source::new("f", form.clone()).into_text().unwrap();
        for piece in 1..=form.len() {
            let batches = LineReader::new("f", Pipe(io::Cursor::new(form.clone()), piece));
            let batches: Vec<_> = batches.map(Result::unwrap).collect();
            assert!(batches.iter().flat_map(Text::lines).eq(whole.lines()), "{piece}: {batches:?}");
        }
    }
}

/// Delivers at most so many bytes at a time.
struct Pipe(io::Cursor<Vec<u8>>, usize);

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..self.1])
    }
}

#[test]
fn a_stream_has_the_limits_of_a_file() {
    let refusal = |reader: LineReader| reader.filter_map(Result::err).next().unwrap().to_string();
    let endless_line = LineReader::new("f", b"a\n".chain(io::repeat(b'x')));
    assert_eq!(refusal(endless_line), "f, line 2: the line is longer than the limit of 1 MiB");
    let long_lines = [vec![b'x'; 1 << 19], vec![b'\n']].concat().repeat(129);
    let too_big = LineReader::new("f", io::Cursor::new(long_lines));
    assert_eq!(refusal(too_big), "f: the file is larger than the limit of 64 MiB");
}

#[test]
fn blank_lines_keep_their_numbers() {
    let text = Source::new("f", b"a\r\n\r\nb").into_text().unwrap();
    assert_eq!(text.lines().map(|line| line.number).collect::<Vec<_>>(), [1, 3]);
}

#[test]
fn an_endless_line_is_refused_by_name() {
    let error = Source::from_reader(Path::new("f"), b"a\n".chain(io::repeat(b'x'))).unwrap_err();
    assert_eq!(error.to_string(), "f, line 2: the line is longer than the limit of 1 MiB");
}

#[test]
fn an_endless_file_is_refused_by_name() {
    let error = Source::from_reader(Path::new("f"), io::repeat(b'\n')).unwrap_err();
    assert_eq!(error.to_string(), "f: the file is larger than the limit of 64 MiB");
}

#[test]
fn the_line_limit_is_exact() {
    assert!(Source::new("f", vec![b'x'; MAX_LINE_BYTES]).text().is_ok());
    assert_eq!(
        Source::new("f", vec![b'x'; MAX_LINE_BYTES + 1]).into_text().unwrap_err().line,
        Some(1)
    );
}

#[test]
fn missing_files_folders_and_binaries_are_named() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(Text::read(&folder.path().join("x")).unwrap_err().cause, "no such file or folder");
    assert!(Text::read(folder.path()).unwrap_err().cause.contains("folder"));
    assert!(Source::new("f", b"a\0b").into_text().unwrap_err().cause.contains("not text"));
}

proptest! {
    #![proptest_config(crate::testing::seeded(256))]

    #[test]
    fn no_control_character_gets_through(bytes in prop::collection::vec(1u8.., 0..80)) {
        if let Ok(text) = Source::new("f", bytes).text() {
            prop_assert!(text.as_str().chars().all(|c| c == '\n' || !c.is_control()));
        }
    }
}
