//! Draws land and sea: in blocks, in coloured characters, or without colour.

use ratatui::style::{Color, Modifier, Style};

use super::canvas::{Canvas, Role};
use super::geometry::{Cell, Point};
use super::palette;
use super::scene::Ground;
use crate::games::warzone::map::TerritoryId;
use crate::ui::Block;

/// By which of up, right, down and left the line goes to, from the lowest bit.
const LINES: [char; 16] =
    [' ', '│', '─', '╰', '│', '│', '╭', '├', '─', '╯', '─', '┴', '╮', '┤', '┬', '┼'];

/// What each seat's land is hatched with where there is no colour.
const HATCHING: [char; 6] = [' ', '·', '╱', '╌', '╲', '┆'];

/// The width of a battle's rings in pixels, and how many pass while it lasts.
const RING_WIDTH: f32 = 1.5;
const RINGS_PER_BATTLE: f32 = 8.0;

/// The colours of the territories in view, each worked out once.
type Tints = foldhash::HashMap<TerritoryId, Color>;

pub fn draw(canvas: &mut Canvas<'_>) {
    let mut tints = Tints::default();
    for at in canvas.view.0.through(canvas.view.1) {
        if let Some(cell) = canvas.cell(at) {
            cell.reset();
        }
        if canvas.theme.is_mono() {
            paint_monochrome(canvas, at);
        } else {
            canvas.colour(at, [0, 1].map(|half| terrain(canvas, at, half, &mut tints)));
            if let (true, [Some(continent), _]) = (canvas.theme.ascii, canvas.level.land.shores(at))
            {
                canvas.put_char(at, '~', Style::new().fg(canvas.hues.get(continent).surf()));
            }
        }
    }
    if canvas.theme.has_pixels() {
        canvas.view.0.through(canvas.view.1).for_each(|at| smooth(canvas, at));
    }
}

/// Turns the steps of a coast or a border into a slope.
fn smooth(canvas: &mut Canvas<'_>, at: Cell) {
    let Some(own) = canvas.colours(at) else { return };
    let block = Block::sloped(|x, y| canvas.colours(at.moved(x, y)).unwrap_or(own));
    if let Some((block, cell)) = block.zip(canvas.cell(at)) {
        block.write(cell);
    }
}

fn terrain(canvas: &Canvas<'_>, at: Cell, half: usize, tints: &mut Tints) -> Color {
    let land = &canvas.level.land;
    let Some(id) = land.halves(at)[half] else {
        // A whole character of shallows would pass for land.
        let shore = land.shores(at)[half].filter(|_| canvas.theme.has_pixels());
        return shore.map_or(palette::SEA, |continent| canvas.hues.get(continent).shallows());
    };
    let pixel = at.middle() + Point::new(0.0, half as f32 - 0.5);
    if let Some(ring) = fire(canvas, id, pixel) {
        return Color::Indexed(palette::FIRE[ring]);
    }
    let mut colour_of = |id| *tints.entry(id).or_insert_with(|| land_colour(canvas, id));
    let colour = colour_of(id);
    let beyond = land.beyond(at, half);
    let blends = |other| other != id && colour_of(other) == colour;
    let is_seam = beyond.into_iter().flatten().any(blends);
    if is_seam && canvas.level.boxes.holder(at).is_none() {
        return palette::seam(canvas.hue(id), canvas.ground_of(id));
    }
    colour
}

fn land_colour(canvas: &Canvas<'_>, id: TerritoryId) -> Color {
    match canvas.role(id) {
        Role::Selected => palette::HIGHLIGHT,
        Role::Target => palette::TARGET,
        _ => {
            let tint = canvas.level.land.tint(id);
            palette::land(&canvas.theme, canvas.hue(id), canvas.ground_of(id), tint)
        }
    }
}

/// Which of the rings that spread from a battle a pixel of territory `id` is in.
fn fire(canvas: &Canvas<'_>, id: TerritoryId, pixel: Point) -> Option<usize> {
    let flash = canvas.scene.flash.filter(|flash| flash.at == id)?;
    let away = (pixel - canvas.level.boxes.centre(id)).length() / RING_WIDTH;
    Some((away - RINGS_PER_BATTLE * flash.progress).rem_euclid(4.0) as usize % palette::FIRE.len())
}

/// Without colour, borders are lines and each owner has a hatching. Land is in reverse video
/// unless it is neutral or out of sight.
fn paint_monochrome(canvas: &mut Canvas<'_>, at: Cell) {
    let owner = |x, y| canvas.level.land.halves(at.moved(x, y))[0];
    let Some(id) = owner(0, 0) else { return };
    // A line stands for the corner at the cell's top left.
    let corners = [owner(-1, -1), owner(0, -1), Some(id), owner(-1, 0)];
    let parts = |side: usize| match (corners[side], corners[(side + 1) % 4]) {
        (Some(a), Some(b)) => usize::from(a != b) << side,
        _ => 0,
    };
    let (ground, ascii) = (canvas.ground_of(id), canvas.theme.ascii);
    let (fire, role) = (fire(canvas, id, at.middle()), canvas.role(id));
    let sides: usize = (0..4).map(parts).sum();
    let glyph = match (fire, role, ground) {
        (Some(ring), ..) => ['*', ' ', '+', ' '][ring],
        (_, Role::Selected, _) if ascii => ':',
        (_, Role::Selected, _) => '▒',
        (_, Role::Target, _) => 'x',
        // In ASCII, lines would be lost among the marks and the digits.
        _ if sides > 0 && ascii => '.',
        _ if sides > 0 => LINES[sides],
        (.., Ground::Neutral) if ascii => '-',
        (.., Ground::Neutral) => '░',
        (.., Ground::Fogged(_)) => '/',
        (.., Ground::Held(seat)) if !ascii => HATCHING[seat],
        _ => ' ',
    };
    let modifier = match ground {
        _ if fire.is_some() || matches!(role, Role::Selected | Role::Target) => Modifier::REVERSED,
        Ground::Neutral => Modifier::empty(),
        Ground::Fogged(_) => Modifier::DIM,
        _ => Modifier::REVERSED,
    };
    if let Some(cell) = canvas.cell(at) {
        cell.set_char(glyph).modifier = modifier;
    }
}
