//! A whole map in a small area, for dialogs and replays.

use std::sync::Arc;

use ratatui::layout::Rect;

use crate::games::warzone::atlas::{Atlas, Scene};
use crate::games::warzone::map::{self, Draft, Map, Strictness};
use crate::session::words;
use crate::ui::Painter;

/// Caches the layout of the map that it last drew.
#[derive(Default)]
pub struct MapPreview(Option<Atlas>);

impl MapPreview {
    pub fn draw(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        map: &Arc<Map>,
        scene: &Scene<'_>,
    ) {
        let kept = self.0.take().filter(|atlas| atlas.is_of(map));
        let atlas = self
            .0
            .insert(kept.unwrap_or_else(|| Atlas::new(Arc::clone(map), area, &painter.theme)));
        atlas.fit(area, &painter.theme);
        if atlas.shows_everything() {
            atlas.draw(painter, area, scene);
        } else {
            atlas.draw_thumbnail(painter, area, scene);
        }
    }
}

/// A bundled map or a file, if it can be played.
pub fn load(typed: &str) -> Result<Arc<Map>, String> {
    let draft = map::find(typed, &words::path(typed)).and_then(|text| Draft::parse(&text));
    let validated = draft.map_err(|error| error.cause)?.validate(Strictness::Lenient);
    validated.map(|(map, _)| Arc::new(map)).map_err(|problems| problems[0].to_string())
}
