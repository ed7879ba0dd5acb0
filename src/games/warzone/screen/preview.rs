//! A whole map in a small area, for dialogs and replays.

use std::sync::Arc;

use ratatui::layout::Rect;

use crate::games::warzone::map::{self, Draft, Map, Problem, Strictness};
use crate::games::warzone::renderer::{MapRenderer, Scene};
use crate::text::{FileError, words};
use crate::ui::Painter;

/// Caches the layout of the map that it last drew.
#[derive(Default)]
pub struct MapPreview(Option<MapRenderer>);

impl MapPreview {
    pub fn draw(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        map: &Arc<Map>,
        scene: &Scene<'_>,
    ) {
        let kept = self.0.take().filter(|renderer| renderer.is_of(map));
        let renderer = self.0.insert(
            kept.unwrap_or_else(|| MapRenderer::new(Arc::clone(map), area, &painter.theme)),
        );
        renderer.fit(area, &painter.theme);
        if renderer.shows_everything() {
            renderer.draw(painter, area, scene);
        } else {
            renderer.draw_thumbnail(painter, area, scene);
        }
    }
}

/// A larger file is not previewed, as reading it would hold up the typing.
const MAX_PREVIEWED_BYTES: u64 = 1 << 18;

/// Why there is no map to show.
#[derive(Debug, thiserror::Error)]
pub enum PreviewError {
    #[error("The map shows here once the path names a file.")]
    NoFile,
    #[error("This file is too large for a preview.")]
    TooLarge,
    #[error("{}", .0.cause)]
    Unreadable(#[from] FileError),
    #[error(transparent)]
    Invalid(#[from] Problem),
}

/// A bundled map or a file. Only small, plain files are read, as every path is tried while typed.
pub fn load(typed: &str) -> Result<Arc<Map>, PreviewError> {
    let path = words::path(typed);
    if !map::bundled_names().contains(&typed) {
        let file = std::fs::metadata(&path).ok().filter(|file| file.is_file());
        if file.ok_or(PreviewError::NoFile)?.len() > MAX_PREVIEWED_BYTES {
            return Err(PreviewError::TooLarge);
        }
    }
    let draft = Draft::parse(&map::find(typed, &path)?)?;
    let (map, _) = draft.validate(Strictness::Lenient).map_err(|mut all| all.swap_remove(0))?;
    Ok(Arc::new(map))
}
