//! What the Samples tab can open.

use std::path::PathBuf;
use std::sync::Arc;

use crate::plugin::GameEntry;
use crate::session::Script;
use crate::text::Source;

/// A file or a folder, a file that is already read, or one game from a file.
pub enum Target {
    Path(PathBuf),
    Source(Source),
    Script(&'static GameEntry, Arc<Script>),
}

impl Target {
    pub fn name(&self) -> String {
        match self {
            Self::Path(path) => path.to_string_lossy().into_owned(),
            Self::Source(source) => source.name().to_owned(),
            Self::Script(_, script) => script.file.clone(),
        }
    }
}
