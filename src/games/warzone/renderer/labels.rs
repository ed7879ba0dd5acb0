//! What is written on the picture: captions, names, owners and armies.

use ratatui::style::Style;

use super::canvas::{Canvas, Role};
use super::geometry::Cell;
use super::palette;
use super::plates::Detail;
use super::scene::Holding;
use crate::games::warzone::map::TerritoryId;
use crate::ui::width;

const NEIGHBOUR: Style = Style::new().fg(palette::LIT).bg(palette::CHIP).not_reversed();

pub fn draw(canvas: &mut Canvas<'_>) {
    let sheet = canvas.sheet;
    for caption in &sheet.captions {
        canvas.write(caption.at, &caption.text, palette::continent_style(caption.continent));
    }
    let (first, last) = canvas.view;
    let in_view: Vec<_> =
        sheet.plates.anchored_in(first.moved(-8, 0).through(last.moved(8, 1))).collect();
    in_view.iter().for_each(|&id| armies(canvas, id));
    in_view.iter().for_each(|&id| name(canvas, id));
}

/// Puts a pointer on each edge of the pane that the map goes on beyond.
pub fn point_beyond(canvas: &mut Canvas<'_>) {
    let ((first, last), size) = (canvas.view, canvas.sheet.size);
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
fn name(canvas: &mut Canvas<'_>, id: TerritoryId) {
    let (territory, plates) = (canvas.map.territory(id), &canvas.sheet.plates);
    // A bare map has no armies, so where room is short the label takes their place.
    let in_place = canvas.holding(id).is_none() && plates.detail != Detail::Label;
    let middle = plates.of(id).moved(0, if in_place { 0 } else { -1 });
    let texts = match plates.detail {
        Detail::Label => &[territory.name(), territory.label()][..],
        Detail::Armies => &[territory.label()],
        Detail::Mark => &[],
    };
    if let Some((text, first)) =
        texts.iter().find_map(|text| Some((text, room(canvas, id, middle, text)?)))
    {
        let lit = canvas.role(id) == Role::Neighbour;
        canvas.write(first, text, if lit { NEIGHBOUR } else { Style::new().fg(palette::LABEL) });
    }
}

fn armies(canvas: &mut Canvas<'_>, id: TerritoryId) {
    let Some(Holding { seat, armies }) = canvas.holding(id) else { return };
    let mark = seat.map_or("·", |seat| canvas.theme.player(seat).mark);
    let middle = canvas.sheet.plates.of(id);
    let texts = match canvas.sheet.plates.detail {
        Detail::Mark => vec![mark.to_owned()],
        _ => vec![
            format!("{mark}{armies}"),
            format!("{mark}{}", brief(armies)),
            armies.to_string(),
            brief(armies),
        ],
    };
    let fill = palette::held_land(&canvas.theme, seat, 1);
    let style = match canvas.role(id) {
        Role::Bystander if armies == 0 => Style::new().fg(palette::VACANT),
        Role::Bystander => Style::new().fg(palette::INK),
        Role::Neighbour => NEIGHBOUR.fg(fill),
        Role::Selected | Role::Target => Style::new().fg(palette::INK).not_reversed(),
    };
    if let Some((text, first)) =
        texts.iter().find_map(|text| Some((text, room(canvas, id, middle, text)?)))
    {
        canvas.write(first, text, if armies > 0 { style.bold() } else { style });
    }
}

/// A number in three characters or fewer, rounded down: `999`, `12k`, `.3M`.
pub fn brief(number: u64) -> String {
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
fn room(canvas: &Canvas<'_>, id: TerritoryId, middle: Cell, text: &str) -> Option<Cell> {
    let length = i32::from(width(text));
    let own = |at| canvas.sheet.land.halves(at) == [Some(id); 2];
    // A cell stays clear at each end, or two texts could read as one.
    let clear =
        |at| !canvas.is_written(at) && canvas.sheet.plates.holder(at).is_none_or(|of| of == id);
    let fits = |first: &Cell| {
        first.through(first.moved(length - 1, 0)).all(own)
            && (length <= 3 && canvas.sheet.plates.holder(middle).is_some()
                || clear(first.moved(-1, 0)) && clear(first.moved(length, 0)))
    };
    let shifts = [0, 1, -1].into_iter().take(if length > 3 { 3 } else { 1 });
    shifts.map(|shift| middle.moved(shift - length / 2, 0)).find(fits)
}
