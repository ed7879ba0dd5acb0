//! The one reader of every file: any common encoding and line ending in, clean lines out.

mod stream;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

pub use stream::LineReader;

use super::quote::{self, clean};
use super::sandbox::{self, NoFiles};

const STANDARD_INPUT: &str = "standard input";
const MAX_FILE_BYTES: usize = 64 << 20;
const MAX_LINE_BYTES: usize = 1 << 20;
const FILE_TOO_BIG: &str = "the file is larger than the limit of 64 MiB";
const LINE_TOO_LONG: &str = "the line is longer than the limit of 1 MiB";

/// How many lines of title may stand above a header.
pub const MAX_TITLE_LINES: usize = 5;

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {cause}", .line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct FileError {
    pub file: String,
    pub line: Option<usize>,
    pub cause: String,
}

impl From<NoFiles> for FileError {
    fn from(refusal: NoFiles) -> Self {
        Self::new("file", None, refusal.to_string())
    }
}

impl FileError {
    pub fn new(file: &str, line: Option<usize>, cause: impl Into<String>) -> Self {
        Self { file: clean(file).into_owned(), line, cause: cause.into() }
    }

    pub fn io(path: &Path, error: &io::Error) -> Self {
        let cause = match error.kind() {
            io::ErrorKind::NotFound => "no such file or folder".to_owned(),
            io::ErrorKind::IsADirectory => "this is a folder; expected a file".to_owned(),
            _ => {
                let message = error.to_string().to_lowercase();
                message.split(" (os error").next().unwrap_or_default().to_owned()
            }
        };
        Self::new(&path.to_string_lossy(), None, cause)
    }
}

/// The bytes of a file, within the size limits.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    folder: Option<PathBuf>,
    bytes: Cow<'static, [u8]>,
    text: OnceCell<Result<Text, FileError>>,
}

impl Source {
    pub fn new(name: &str, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self {
            name: clean(name).into_owned(),
            folder: None,
            bytes: bytes.into(),
            text: OnceCell::new(),
        }
    }

    /// Reads a file named on the command line, where `-` is standard input and pipes are allowed.
    pub fn from_argument(path: &Path) -> Result<Self, FileError> {
        sandbox::check()?;
        if path == Path::new("-") {
            return Self::from_reader(Path::new(STANDARD_INPUT), io::stdin().lock());
        }
        let failed = |error: io::Error| FileError::io(path, &error);
        let file = File::open(path).map_err(failed)?;
        if file.metadata().map_err(failed)?.len() > MAX_FILE_BYTES as u64 {
            return Err(FileError::new(&path.to_string_lossy(), None, FILE_TOO_BIG));
        }
        Ok(Self { folder: path.parent().map(Path::to_owned), ..Self::from_reader(path, file)? })
    }

    /// Reads an ordinary file. A pipe or a device is refused, as it could freeze the screen.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        sandbox::check()?;
        let kind = path.metadata().map_err(|error| FileError::io(path, &error))?;
        if !(kind.is_file() || kind.is_dir()) || path == Path::new("-") {
            let cause = "this is a device or a pipe; expected an ordinary file";
            return Err(FileError::new(&path.to_string_lossy(), None, cause));
        }
        Self::from_argument(path)
    }

    /// Checks the limits as it reads, so that an endless stream is refused early.
    fn from_reader(path: &Path, mut reader: impl Read) -> Result<Self, FileError> {
        let name = path.to_string_lossy();
        let mut bytes = Vec::new();
        let mut line_start = 0;
        loop {
            let start = bytes.len();
            let read = reader.by_ref().take(1 << 16).read_to_end(&mut bytes);
            if read.map_err(|error| FileError::io(path, &error))? == 0 {
                return Ok(Self::new(&name, bytes));
            }
            if let Some(at) = bytes[start..].iter().rposition(|byte| matches!(byte, b'\n' | b'\r'))
            {
                line_start = start + at;
            }
            if bytes.len() > MAX_FILE_BYTES {
                return Err(FileError::new(&name, None, FILE_TOO_BIG));
            }
            // Twice the limit leaves room for UTF-16; decoding makes the exact check.
            if bytes.len() - line_start > 2 * MAX_LINE_BYTES + 2 {
                let line = bytes.iter().filter(|&&byte| byte == b'\n').count() + 1;
                return Err(FileError::new(&name, Some(line), LINE_TOO_LONG));
            }
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The text, which is decoded once however many formats look at it.
    pub fn text(&self) -> Result<&Text, FileError> {
        self.text.get_or_init(|| self.decode(1)).as_ref().map_err(FileError::clone)
    }

    /// Frees the bytes of a file that has been decoded, and that will be read only as text.
    pub fn drop_bytes(&mut self) {
        if self.text().is_ok() {
            self.bytes = Cow::default();
        }
    }

    pub fn into_text(mut self) -> Result<Text, FileError> {
        self.text.take().unwrap_or_else(|| self.decode(1))
    }

    /// Decodes UTF-8, UTF-16 with a byte-order mark, or else Windows-1252.
    fn decode(&self, first_line: usize) -> Result<Text, FileError> {
        let fallback = if str::from_utf8(self.bytes()).is_ok() { UTF_8 } else { WINDOWS_1252 };
        let (encoding, bom_length) = Encoding::for_bom(self.bytes()).unwrap_or((fallback, 0));
        let (decoded, _) = encoding.decode_without_bom_handling(&self.bytes[bom_length..]);
        if decoded.contains('\0') {
            let form =
                quote::binary_format(self.bytes()).map(|form| format!(", but looks like {form}"));
            let cause = format!(
                "this is not text{}; expected UTF-8, Windows-1252, or UTF-16 with a byte-order mark",
                form.unwrap_or_default()
            );
            return Err(FileError::new(self.name(), None, cause));
        }
        // DOS editors end a file with Ctrl-Z.
        let mut decoded = Cow::Borrowed(decoded.trim_end_matches('\x1a'));
        // Only a lone CR takes a copy of the text, as `lines` deals with CR LF.
        if decoded.split('\r').skip(1).any(|after| !after.starts_with('\n')) {
            decoded = decoded.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        let mut content = String::with_capacity(decoded.len() + 1);
        for (index, line) in decoded.lines().enumerate() {
            if line.len() > MAX_LINE_BYTES {
                return Err(FileError::new(self.name(), Some(first_line + index), LINE_TOO_LONG));
            }
            content.extend([clean(line).trim(), "\n"]);
        }
        Ok(Text { name: self.name.clone(), folder: self.folder.clone(), first_line, content })
    }
}

/// A decoded file whose lines are trimmed and safe to print.
#[derive(Clone, Debug)]
pub struct Text {
    name: String,
    folder: Option<PathBuf>,
    /// The number of the first line, which is 1 unless this is a later batch of a stream.
    first_line: usize,
    content: String,
}

/// A line that is not blank, with its number in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// What follows the `#` of a comment.
    pub fn comment(&self) -> Option<&'a str> {
        self.text.strip_prefix('#').map(str::trim)
    }

    pub fn is_comment(&self) -> bool {
        self.text.starts_with('#')
    }

    /// Whether the line is `[name]`.
    pub fn opens_section(&self, name: &str) -> bool {
        let inside = self.text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        inside.is_some_and(|inside| inside.trim().eq_ignore_ascii_case(name))
    }
}

impl Text {
    /// Reads and decodes an ordinary file.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Source::read(path)?.into_text()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn folder(&self) -> Option<PathBuf> {
        self.folder.clone()
    }

    /// Every line, blank ones too, each ending in `\n`.
    pub fn as_str(&self) -> &str {
        &self.content
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        let numbered =
            self.content.lines().zip(self.first_line..).map(|(text, number)| Line { number, text });
        numbered.filter(|line| !line.text.is_empty())
    }

    /// Adds the batch that follows this one.
    pub fn append(&mut self, next: &Self) {
        self.content.push_str(&next.content);
    }

    /// The lines that are not comments.
    pub fn content(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        self.lines().filter(|line| !line.is_comment())
    }

    /// The comment that opens the file.
    pub fn title(&self) -> Option<&str> {
        self.lines().next()?.comment()
    }

    pub fn error(&self, line: Option<usize>, cause: impl Into<String>) -> FileError {
        FileError::new(&self.name, line, cause)
    }

    /// Whether the file opens with `gameboard KIND VERSION`, under a title or not.
    pub fn has_header(&self, kind: &str) -> bool {
        self.header(kind).is_some()
    }

    /// The lines after the header, provided that its version is one that this program knows.
    pub fn after_header(
        &self,
        kind: &str,
        newest: u32,
    ) -> Result<impl Iterator<Item = Line<'_>>, FileError> {
        let Some((at, version)) = self.header(kind) else {
            let cause =
                format!("this is not a {kind} file; expected \"gameboard {kind} {newest}\"");
            return Err(self.error(self.lines().next().map(|line| line.number), cause));
        };
        check_version(version, newest).map_err(|cause| self.error(Some(at), cause.to_string()))?;
        Ok(self.lines().skip_while(move |line| line.number <= at))
    }

    fn header(&self, kind: &str) -> Option<(usize, u64)> {
        let mut top = self.content().take(MAX_TITLE_LINES + 1);
        top.find_map(|line| {
            match line.text.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
                ["gameboard", found, version] if found == kind => {
                    Some((line.number, version.parse().ok()?))
                }
                _ => None,
            }
        })
    }
}

/// A format version that this program cannot read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VersionError {
    #[error("there is no format 0; expected {newest}")]
    Zero { newest: u32 },
    #[error("format {version} comes from a newer gameboard; this one reads up to format {newest}")]
    TooNew { version: u64, newest: u32 },
}

/// Refuses a format version outside 1 to `newest`.
pub fn check_version(version: u64, newest: u32) -> Result<(), VersionError> {
    match version {
        0 => Err(VersionError::Zero { newest }),
        _ if version > newest.into() => Err(VersionError::TooNew { version, newest }),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests;
