//! A whole map in a small area, for dialogs and replays.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::games::warzone::map::{self, Draft, Map, Problem, Strictness};
use crate::games::warzone::renderer::{MapRenderer, Scene};
use crate::text::{FileError, words};
use crate::ui::{Painter, Theme, centred};

/// Caches the layout of the map that it last drew.
#[derive(Default)]
pub struct MapPreview(Option<MapRenderer>);

impl MapPreview {
    /// Does the slow work for [`Self::draw_captioned`] in `area`, as another thread may.
    pub fn laid_out(map: &Arc<Map>, area: Rect, theme: &Theme) -> Self {
        Self(Some(MapRenderer::new(Arc::clone(map), picture_and_caption(area)[0], theme)))
    }

    /// The bare map, with its size under it.
    pub fn draw_captioned(&mut self, painter: &mut Painter<'_>, area: Rect, map: &Arc<Map>) {
        let [picture, caption] = picture_and_caption(area);
        self.draw(painter, picture, map, &Scene::default());
        let territories = words::count(map.len(), "territory", "territories");
        let continents = words::count(map.continents().len(), "continent", "continents");
        painter.middle(caption, format!("{territories} in {continents}"));
    }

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

fn picture_and_caption(area: Rect) -> [Rect; 2] {
    Layout::vertical([Fill(1), Length(1)]).areas(area)
}

/// A larger file is not previewed, as laying it out would take too long.
const MAX_PREVIEWED_BYTES: u64 = 1 << 18;

/// Why there is no map to show.
#[derive(Debug, thiserror::Error)]
pub enum PreviewError {
    #[error("There is no such map file.")]
    NoFile,
    #[error("This file is too large for a preview.")]
    TooLarge,
    #[error("{}", .0.cause)]
    Unreadable(#[from] FileError),
    #[error(transparent)]
    Invalid(#[from] Problem),
}

pub fn draw_error(painter: &mut Painter<'_>, area: Rect, cause: &PreviewError) {
    let place = centred(area, area.width.saturating_sub(2), 3);
    painter.paragraph(place, &cause.to_string(), painter.theme.muted);
}

/// A bundled map or a file. Only small, plain files are read.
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
