//! What is written on the picture: captions, names, owners and armies.

use ratatui::style::Style;

use super::canvas::{Canvas, Role};
use super::geometry::Cell;
use super::label_boxes::Detail;
use super::palette;
use super::scene::Holding;
use crate::games::warzone::map::TerritoryId;
use crate::ui::width;

/// How many columns outside the view a territory can be and still have text in it.
const OVERHANG: i32 = 8;
const NEIGHBOUR: Style =
    Style::new().fg(palette::HIGHLIGHT).bg(palette::NEIGHBOUR_BACKGROUND).not_reversed();

pub fn draw(canvas: &mut Canvas<'_>) {
    let level = canvas.level;
    for caption in &level.captions {
        canvas.write(caption.at, &caption.text, palette::continent_style(caption.continent));
    }
    let (first, last) = canvas.view;
    let in_view: Vec<_> = level
        .boxes
        .anchored_in(first.moved(-OVERHANG, 0).through(last.moved(OVERHANG, 1)))
        .collect();
    for &id in &in_view {
        draw_armies(canvas, id);
    }
    for &id in &in_view {
        draw_name(canvas, id);
    }
}

/// Puts a pointer on each edge of the pane that the map goes on beyond.
pub fn draw_scroll_hints(canvas: &mut Canvas<'_>) {
    let ((first, last), size) = (canvas.view, canvas.level.size);
    let middle = (first + last).halved();
    let edges = [
        (first.x > 0, Cell::new(first.x, middle.y), "◂"),
        (last.x < size.x - 1, Cell::new(last.x, middle.y), "▸"),
        (first.y > 0, Cell::new(middle.x, first.y), "▴"),
        (last.y < size.y - 1, Cell::new(middle.x, last.y), "▾"),
    ];
    for (_, at, pointer) in edges.into_iter().filter(|&(goes_on, ..)| goes_on) {
        let along = |by| if at.y == middle.y { at.moved(0, by) } else { at.moved(3 * by, 0) };
        if let Some(at) = [0, 1, -1].map(along).into_iter().find(|&at| !canvas.is_written(at)) {
            canvas.write(at, pointer, NEIGHBOUR.bold());
        }
    }
}

/// The whole name if the land is wide enough, or else the label if that fits.
fn draw_name(canvas: &mut Canvas<'_>, id: TerritoryId) {
    let (territory, boxes) = (canvas.map.territory(id), &canvas.level.boxes);
    // A bare map has no armies, so where room is short the label takes their place.
    let in_place = canvas.holding(id).is_none() && boxes.detail != Detail::Label;
    let middle = boxes.anchor(id).moved(0, if in_place { 0 } else { -1 });
    let texts = match boxes.detail {
        Detail::Label => &[territory.name(), territory.label()][..],
        Detail::Armies => &[territory.label()],
        Detail::Mark => &[],
    };
    if let Some((text, first)) =
        texts.iter().find_map(|text| Some((text, find_room(canvas, id, middle, text)?)))
    {
        let highlighted = canvas.role(id) == Role::Neighbour;
        canvas.write(
            first,
            text,
            if highlighted { NEIGHBOUR } else { Style::new().fg(palette::LABEL) },
        );
    }
}

fn draw_armies(canvas: &mut Canvas<'_>, id: TerritoryId) {
    let Some(Holding { seat, armies }) = canvas.holding(id) else { return };
    let mark = seat.map_or("·", |seat| canvas.theme.player(seat).mark);
    let middle = canvas.level.boxes.anchor(id);
    let texts = match canvas.level.boxes.detail {
        Detail::Mark => vec![mark.to_owned()],
        _ => vec![
            format!("{mark}{armies}"),
            format!("{mark}{}", short_number(armies)),
            armies.to_string(),
            short_number(armies),
        ],
    };
    let fill = palette::held_land(&canvas.theme, seat, 1);
    let style = match canvas.role(id) {
        Role::Other if armies == 0 => Style::new().fg(palette::VACANT),
        Role::Other => Style::new().fg(palette::TEXT),
        Role::Neighbour => NEIGHBOUR.fg(fill),
        Role::Selected | Role::Target => Style::new().fg(palette::TEXT).not_reversed(),
    };
    if let Some((text, first)) =
        texts.iter().find_map(|text| Some((text, find_room(canvas, id, middle, text)?)))
    {
        canvas.write(first, text, if armies > 0 { style.bold() } else { style });
    }
}

/// A number in three characters or fewer, rounded down: `999`, `12k`, `.3M`.
pub fn short_number(number: u64) -> String {
    let mut rest = number;
    for unit in ["", "k", "M", "G", "T", "P", "E"] {
        match rest {
            0 if number > 0 => return format!(".{}{unit}", &number.to_string()[..1]),
            ..100 => return format!("{rest}{unit}"),
            ..1000 if unit.is_empty() => return rest.to_string(),
            _ => rest /= 1000,
        }
    }
    String::new()
}

/// The first cell for `text`, as near to centred on `middle` as keeps it on the territory's land.
fn find_room(canvas: &Canvas<'_>, id: TerritoryId, middle: Cell, text: &str) -> Option<Cell> {
    let length = i32::from(width(text));
    let own = |at| canvas.level.land.halves(at) == [Some(id); 2];
    // A cell stays clear at each end, or two texts could read as one.
    let clear =
        |at| !canvas.is_written(at) && canvas.level.boxes.holder(at).is_none_or(|of| of == id);
    let fits = |first: &Cell| {
        first.through(first.moved(length - 1, 0)).all(own)
            && (length <= 3 && canvas.level.boxes.holder(middle).is_some()
                || clear(first.moved(-1, 0)) && clear(first.moved(length, 0)))
    };
    let shifts = [0, 1, -1].into_iter().take(if length > 3 { 3 } else { 1 });
    shifts.map(|shift| middle.moved(shift - length / 2, 0)).find(fits)
}
