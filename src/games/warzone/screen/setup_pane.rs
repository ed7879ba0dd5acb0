//! The picture before the territories are dealt: the title, or the map that is loaded.

use std::cell::OnceCell;
use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style};

use super::layout::{Areas, SetupPicture};
use super::lettering;
use super::preview::{self, MapPreview};
use crate::games::warzone::engine::View;
use crate::games::warzone::machine::State;
use crate::games::warzone::map::{self, Map};
use crate::games::warzone::renderer::{SEA, Scene};
use crate::ui::Painter;

const GOLD: [u8; 4] = [229, 221, 214, 208];

#[derive(Default)]
pub struct SetupPane {
    /// Cached, as validating a map is slow.
    map: OnceCell<Option<Arc<Map>>>,
    preview: MapPreview,
}

impl SetupPane {
    /// To be called whenever the game changes.
    pub fn invalidate(&mut self) {
        self.map.take();
    }

    /// Draws in the tab's `area`, and returns where the other panes go.
    pub fn draw(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        view: View<'_>,
        is_title: bool,
    ) -> Areas {
        let map = self.map.get_or_init(|| match is_title {
            true => preview::load(map::bundled_names()[0]).ok(),
            false => view.viewable_map().ok(),
        });
        let map = map.as_ref().filter(|_| is_title || view.state() > State::Start);
        let picture = match map {
            _ if is_title => SetupPicture::Title,
            Some(_) => SetupPicture::Map,
            None => SetupPicture::Nothing,
        };
        let areas = Areas::in_setup(area, picture);
        if let Some(map) = map {
            let rest = if is_title { draw_title(painter, areas.map) } else { areas.map };
            self.preview.draw(painter, rest, map, &Scene::default());
        }
        areas
    }
}

/// Writes the name at the top of `area`, and returns what is left for the map.
fn draw_title(painter: &mut Painter<'_>, area: Rect) -> Rect {
    let rows = match area.height {
        ..12 => 1,
        12..30 if painter.theme.ascii => 1,
        12..30 => lettering::ROWS,
        _ => 2 * lettering::ROWS + 1,
    };
    let [name, map] = Layout::vertical([Length(rows), Fill(1)]).areas(area);
    painter.fill(name, Style::new().bg(SEA));
    lettering::draw(painter, name, "WARZONE", &GOLD.map(Color::Indexed));
    map
}
