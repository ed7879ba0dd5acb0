//! What the Samples tab can open.

use std::path::PathBuf;
use std::sync::Arc;

use crate::plugin::GameEntry;
use crate::session::Script;
use crate::text::Source;

/// A file or a folder, a file that is already read, one game from a file, or remembered files.
pub enum Target {
    Path(PathBuf),
    Source(Source),
    Script(&'static GameEntry, Arc<Script>),
    Collections(&'static GameEntry, Vec<PathBuf>),
}

impl Target {
    pub fn name(&self) -> String {
        match self {
            Self::Path(path) => path.to_string_lossy().into_owned(),
            Self::Source(source) => source.name().to_owned(),
            Self::Script(_, script) => script.file.clone(),
            Self::Collections(entry, _) => entry.title.to_owned(),
        }
    }
}

/// The last part of a path.
pub fn file_name(path: &str) -> &str {
    path.rsplit(std::path::is_separator).next().unwrap_or(path)
}
