//! The line under the map that names the cursor's neighbours.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::map_pane::MapPane;
use crate::games::warzone::engine::GameView;
use crate::ui::{Painter, fit, width};

/// The columns round each name: an arrow and a space before it, and two spaces after.
const PADDING: u16 = 4;
/// A name is cut no shorter than this, but gives way to its label.
const MIN_NAME_COLUMNS: u16 = 6;

/// Each name has its owner's colour, and an arrow that points to it from the cursor.
pub fn draw(painter: &mut Painter<'_>, area: Rect, game: GameView<'_>, pane: &MapPane) {
    let (theme, board) = (painter.theme, game.board());
    let (map, from) = (board.map(), pane.entry.origin().unwrap_or(pane.cursor));
    let all = map.neighbours(from);
    let places = &all[..all.len().min(usize::from(area.width / PADDING))];
    let names: Vec<_> = places.iter().map(|&place| map.territory(place).name()).collect();
    let columns = name_columns(&names, area.width + 2);

    let mut line = Line::default();
    for (shown, &place) in places.iter().enumerate() {
        let territory = map.territory(place);
        let name = columns.map_or(territory.label().into(), |most| fit(territory.name(), most));
        let more = format!("+{}", all.len() - shown);
        let reserve = if shown + 1 < all.len() { more.len() + 2 } else { 0 };
        if columns.is_none() && line.width() + 2 + name.len() + reserve > area.width.into() {
            line.push_span(Span::styled(more, theme.muted));
            break;
        }
        let style = match board.owner(place) {
            _ if place == pane.cursor => theme.selected,
            Some(owner) => theme.text.fg(theme.player(owner.index()).ink),
            None => theme.text,
        };
        let arrow = pane.renderer.bearing(from, place, theme.ascii);
        line.push_span(Span::styled(format!("{arrow} "), theme.muted));
        line.push_span(Span::styled(name, style));
        line.push_span("  ");
    }
    painter.line(area, line);
}

/// The most columns that each name may take for all to fit in `room`.
fn name_columns(names: &[&str], room: u16) -> Option<u16> {
    let needed = |most: u16| -> usize {
        names.iter().map(|name| usize::from(width(name).min(most) + PADDING)).sum()
    };
    (MIN_NAME_COLUMNS..=room).rfind(|&most| needed(most) <= room.into())
}
