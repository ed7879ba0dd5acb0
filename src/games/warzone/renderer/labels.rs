//! What is written on the picture: captions, names, owners and armies.

use ratatui::style::Style;

use super::canvas::{Canvas, Role};
use super::geometry::Cell;
use super::label_boxes::Detail;
use super::palette;
use super::scene::{Ground, Holding, Offer, Visibility};
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::WASTELAND_ARMIES;
use crate::ui::width;

/// How many columns outside the view a territory can be and still have text in it.
const OVERHANG: i32 = 8;
const MAX_TAG_COLUMNS: i32 = 24;
const NEIGHBOUR: Style =
    Style::new().fg(palette::HIGHLIGHT).bg(palette::NEIGHBOUR_BACKGROUND).not_reversed();

/// Writes the captions and the armies, which nothing else may cover.
pub fn draw_figures(canvas: &mut Canvas<'_>) {
    for caption in &canvas.level.captions {
        canvas.write(caption.at, &caption.text, canvas.hues.get(caption.continent).caption());
    }
    for id in in_view(canvas) {
        match canvas.offer(id) {
            Some(offer) => draw_offer(canvas, offer),
            None => draw_armies(canvas, id),
        }
    }
}

/// Writes the names that there is room for, first those of the selection and its neighbours.
pub fn draw_names(canvas: &mut Canvas<'_>) {
    let mut places = in_view(canvas);
    places.sort_by_key(|&id| canvas.role(id));
    for id in places {
        if canvas.role(id) == Role::Other || !draw_name_tag(canvas, id) {
            draw_name(canvas, id);
        }
    }
}

fn in_view(canvas: &Canvas<'_>) -> Vec<TerritoryId> {
    let (first, last) = canvas.view;
    let cells = first.moved(-OVERHANG, 0).through(last.moved(OVERHANG, 1));
    canvas.level.boxes.anchored_in(cells).collect()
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

/// Whether `at` is where a territory's name will go, or within `margin` columns of it.
pub fn is_near_name(canvas: &Canvas<'_>, id: TerritoryId, at: Cell, margin: i32) -> bool {
    let boxes = &canvas.level.boxes;
    let (middle, length) = (boxes.anchor(id).moved(0, -1), width(canvas.map.territory(id).name()));
    boxes.detail == Detail::Label
        && at.y == middle.y
        && (at.x - middle.x).abs() <= i32::from(length / 2) + margin
}

/// The whole name if the land is wide enough, or else the label if that fits.
fn draw_name(canvas: &mut Canvas<'_>, id: TerritoryId) {
    let (territory, boxes) = (canvas.map.territory(id), &canvas.level.boxes);
    // Where room is short and there are no armies to show, the label takes their place.
    let in_place = !canvas.is_written(boxes.anchor(id)) && boxes.detail != Detail::Label;
    let middle = boxes.anchor(id).moved(0, if in_place { 0 } else { -1 });
    let texts = match boxes.detail {
        Detail::Label => &[territory.name(), territory.label()][..],
        Detail::Armies => &[territory.label()],
        Detail::Mark => &[],
    };
    let style = match (canvas.role(id), canvas.ground_of(id)) {
        (Role::Neighbour, _) => NEIGHBOUR,
        (Role::Other, Ground::Neutral) => Style::new().fg(palette::LABEL_ON_DARK),
        (Role::Other, Ground::Fogged(_)) => Style::new().fg(palette::TEXT_IN_FOG),
        _ => Style::new().fg(palette::LABEL),
    };
    write_first_that_fits(canvas, id, middle, texts, style);
}

/// Writes the whole name above or below the armies, where it may reach out over open water.
/// Says whether there was room.
fn draw_name_tag(canvas: &mut Canvas<'_>, id: TerritoryId) -> bool {
    let (name, level) = (canvas.map.territory(id).name(), canvas.level);
    let (anchor, length) = (level.boxes.anchor(id), i32::from(width(name)));
    if level.boxes.detail == Detail::Mark || length > MAX_TAG_COLUMNS {
        return false;
    }
    let is_free = |at: Cell| {
        let is_own = level.land.halves(at).into_iter().flatten().all(|owner| owner == id);
        is_own && canvas.shows(at) && !canvas.is_route(at)
    };
    let fits = |first: &Cell| {
        let last = first.moved(length - 1, 0);
        first.through(last).all(is_free)
            && !first.moved(-1, 0).through(last.moved(1, 0)).any(|at| canvas.is_written(at))
    };
    let shifts = (0..=(length - 1) / 2).flat_map(|shift| [shift, -shift]);
    let mut places = shifts.flat_map(|x| [-1, 1].map(|y| anchor.moved(x - length / 2, y)));
    let Some(first) = places.find(fits) else { return false };
    let style = match canvas.role(id) {
        Role::Selected => Style::new().fg(palette::TEXT).bg(palette::HIGHLIGHT).bold(),
        Role::Target => Style::new().fg(palette::TEXT).bg(palette::TARGET).bold(),
        _ => NEIGHBOUR,
    };
    canvas.write(first, name, style.not_dim());
    true
}

fn draw_offer(canvas: &mut Canvas<'_>, Offer { at, rank }: Offer) {
    let texts = match rank {
        Some(rank) => [format!("[{rank}]"), rank.to_string(), "*".to_owned()],
        None => ["[ ]", "+", "+"].map(str::to_owned),
    };
    let middle = canvas.level.boxes.anchor(at);
    write_first_that_fits(canvas, at, middle, &texts, Style::new().fg(palette::TEXT).bold());
}

fn draw_armies(canvas: &mut Canvas<'_>, id: TerritoryId) {
    let Some(holding @ Holding { seat, armies }) = canvas.scene.holding(id) else { return };
    let mark = seat.map_or("", |seat| canvas.theme.player(seat).mark);
    let has_number = canvas.level.boxes.detail != Detail::Mark
        && canvas.scene.visibility_of(id) != Visibility::OwnerOnly;
    let mut texts = if has_number {
        let short = short_number(armies);
        vec![format!("{mark}{armies}"), format!("{mark}{short}"), armies.to_string(), short]
    } else {
        Vec::from_iter(seat.map(|_| mark.to_owned()))
    };
    let mut style = armies_style(canvas, id, holding);
    if canvas.is_captured(id) {
        texts.insert(0, format!("{}!", texts.first().map_or("", String::as_str)));
        style = style.fg(palette::TEXT).bg(palette::CAPTURED).bold().underlined();
    }
    // A lone digit is padded, so that it gets a background and no arrow runs into it.
    if has_number && texts[0].len() == 1 {
        texts[0] = format!(" {armies} ");
    }
    let middle = canvas.level.boxes.anchor(id);
    write_first_that_fits(canvas, id, middle, &texts, style);
}

fn armies_style(canvas: &Canvas<'_>, id: TerritoryId, Holding { seat, armies }: Holding) -> Style {
    let light = seat.map(|seat| palette::held_land(&canvas.theme, seat, 1));
    let style = match (canvas.role(id), canvas.ground_of(id)) {
        (Role::Selected | Role::Target, _) => Style::new().fg(palette::TEXT).not_reversed(),
        (Role::Neighbour, _) => NEIGHBOUR.fg(light.unwrap_or(palette::HIGHLIGHT)),
        (_, Ground::Fogged(_)) => Style::new().fg(light.unwrap_or(palette::TEXT_IN_FOG)),
        (_, Ground::Neutral) => Style::new().fg(palette::TEXT_ON_DARK),
        _ if armies == 0 => Style::new().fg(palette::VACANT),
        _ => Style::new().fg(palette::TEXT),
    };
    let is_strong = armies >= if seat.is_some() { 1 } else { WASTELAND_ARMIES };
    match canvas.scene.visibility_of(id) {
        Visibility::Visible if is_strong => style.bold(),
        Visibility::Remembered => style.italic(),
        _ => style,
    }
}

fn write_first_that_fits(
    canvas: &mut Canvas<'_>,
    id: TerritoryId,
    middle: Cell,
    texts: &[impl AsRef<str>],
    style: Style,
) {
    let mut texts = texts.iter().map(AsRef::as_ref);
    if let Some((text, first)) =
        texts.find_map(|text| Some((text, find_room(canvas, id, middle, text)?)))
    {
        canvas.write(first, text, style);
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
    let own = |at| canvas.level.land.halves(at) == [Some(id); 2] && !canvas.is_written(at);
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
