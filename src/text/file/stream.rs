//! Reading lines as they arrive, for commands that answer each one.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Decoder, Encoding, UTF_8};

use super::{
    FILE_TOO_BIG, FileError, LINE_TOO_LONG, MAX_FILE_BYTES, MAX_LINE_BYTES, STANDARD_INPUT, Source,
    Text,
};

const READ_BYTES: usize = 1 << 16;

/// Yields the whole lines that have arrived, in batches, and waits only when there are none.
///
/// A caller flushes its output after each batch. An ordinary file is one batch.
pub struct LineReader {
    name: String,
    state: State,
}

enum State {
    Whole(Text),
    Stream(Box<Stream>),
    Finished,
}

impl LineReader {
    /// Opens a file named on the command line, where `-` is standard input.
    pub fn from_argument(path: &Path) -> Result<Self, FileError> {
        let is_stdin = path == Path::new("-");
        let device = if is_stdin { Path::new("/dev/stdin") } else { path };
        if device.is_file() || device.is_dir() {
            let text = Source::from_argument(path)?.into_text()?;
            Ok(Self { name: text.name.clone(), state: State::Whole(text) })
        } else if is_stdin {
            Ok(Self::new(STANDARD_INPUT, io::stdin()))
        } else {
            let file = File::open(path).map_err(|error| FileError::io(path, &error))?;
            Ok(Self::new(&path.to_string_lossy(), file))
        }
    }

    pub(super) fn new(name: &str, reader: impl Read + 'static) -> Self {
        let stream = Stream {
            reader: Box::new(reader),
            utf_16: None,
            pending: Vec::new(),
            bytes_read: 0,
            next_line: 1,
            ended_in_cr: false,
            has_ended: false,
        };
        Self { name: name.to_owned(), state: State::Stream(Box::new(stream)) }
    }

    /// Joins batches until `is_whole` accepts them, or the input ends.
    pub fn read_header(&mut self, is_whole: impl Fn(&Text) -> bool) -> Result<Text, FileError> {
        let empty = Source::new(&self.name, b"");
        let mut header = self.next().unwrap_or_else(|| empty.into_text())?;
        let mut has_new_content = true;
        while !(has_new_content && is_whole(&header))
            && let Some(batch) = self.next().transpose()?
        {
            // Asking again after each batch of mere comments would take quadratic time.
            has_new_content = batch.content().next().is_some();
            header.append(&batch);
        }
        Ok(header)
    }

    /// An error about the whole input, with no line number.
    pub fn error(&self, cause: impl Into<String>) -> FileError {
        FileError::new(&self.name, None, cause)
    }
}

impl Iterator for LineReader {
    type Item = Result<Text, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        match std::mem::replace(&mut self.state, State::Finished) {
            State::Whole(text) => Some(Ok(text)),
            State::Stream(mut stream) => {
                let batch = stream.next_batch(&self.name);
                if batch.is_ok() && !stream.has_ended {
                    self.state = State::Stream(stream);
                }
                Some(batch)
            }
            State::Finished => None,
        }
    }
}

struct Stream {
    reader: Box<dyn Read>,
    /// UTF-16 becomes UTF-8 as it arrives, so that a line always ends in one known byte.
    utf_16: Option<Decoder>,
    /// The start of a line whose end has not arrived.
    pending: Vec<u8>,
    bytes_read: usize,
    next_line: usize,
    /// Whether the last batch ended in `\r`, which may be half of `\r\n`.
    ended_in_cr: bool,
    has_ended: bool,
}

impl Stream {
    fn next_batch(&mut self, name: &str) -> Result<Text, FileError> {
        let end = loop {
            let start = self.read().map_err(|error| FileError::io(Path::new(name), &error))?;
            if self.bytes_read > MAX_FILE_BYTES {
                return Err(FileError::new(name, None, FILE_TOO_BIG));
            }
            match self.pending[start..].iter().rposition(|byte| matches!(byte, b'\n' | b'\r')) {
                _ if self.has_ended => break self.pending.len(),
                Some(at) => break start + at + 1,
                // Decoding makes the exact check.
                None if self.pending.len() > 2 * MAX_LINE_BYTES => {
                    return Err(FileError::new(name, Some(self.next_line), LINE_TOO_LONG));
                }
                None => {}
            }
        };
        let start = usize::from(self.ended_in_cr && self.pending.starts_with(b"\n"));
        self.ended_in_cr = self.pending[..end].ends_with(b"\r");
        let batch = Source::new(name, self.pending[start..end].to_vec()).decode(self.next_line)?;
        self.pending.drain(..end);
        self.next_line += batch.content.matches('\n').count();
        Ok(batch)
    }

    /// Waits for more input, and returns where it starts in `pending`.
    fn read(&mut self) -> io::Result<usize> {
        let mut buffer = [0; READ_BYTES];
        let count = match self.reader.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {
                return Ok(self.pending.len());
            }
            other => other?,
        };
        let mut start = self.pending.len();
        self.pending.extend(&buffer[..count]);
        self.has_ended = count == 0;
        if self.bytes_read < 2
            && self.next_line == 1
            && let Some((encoding, _)) = Encoding::for_bom(&self.pending)
            && encoding != UTF_8
        {
            self.utf_16 = Some(encoding.new_decoder_with_bom_removal());
            start = 0;
        }
        self.bytes_read += count;
        if let Some(decoder) = &mut self.utf_16 {
            let encoded = self.pending.split_off(start);
            let room = decoder.max_utf8_buffer_length(encoded.len()).unwrap_or_default();
            let mut decoded = String::with_capacity(room);
            let _ = decoder.decode_to_string(&encoded, &mut decoded, self.has_ended);
            self.pending.extend(decoded.bytes());
        }
        Ok(start)
    }
}
