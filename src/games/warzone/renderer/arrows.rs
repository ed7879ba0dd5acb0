//! Orders as arrows, which go round the text on the map and never over it.

use ratatui::style::{Color, Style};

use super::canvas::{Canvas, arrowhead, stroke};
use super::geometry::{Cell, Point, curve};
use super::labels::short_number;
use super::palette;
use super::scene::Arrow;

pub fn draw(canvas: &mut Canvas<'_>) {
    let arrows = canvas.scene.arrows;
    let shafts: Vec<_> = arrows.iter().map(|arrow| shaft(canvas, arrow)).collect();
    for (arrow, shaft) in arrows.iter().zip(&shafts) {
        for &(point, heading) in shaft {
            canvas.plot_thick(point, arrow_colour(canvas, arrow), stroke(heading));
        }
    }
    for (arrow, shaft) in arrows.iter().zip(&shafts) {
        draw_head(canvas, arrow, shaft);
    }
}

/// The points of an arrow's shaft, each with the way that it runs there.
fn shaft(canvas: &Canvas<'_>, arrow: &Arrow) -> Vec<(Point, Point)> {
    let path = path(canvas, arrow);
    let points = path.windows(2).map(|pair| (pair[1], pair[1] - pair[0]));
    points.filter(|(point, _)| !canvas.is_written(point.cell())).collect()
}

fn arrow_colour(canvas: &Canvas<'_>, arrow: &Arrow) -> Color {
    arrow.attacker.map_or(palette::MOVE, |seat| palette::attack(&canvas.theme, seat))
}

/// The head, and beside it the armies if there is room.
fn draw_head(canvas: &mut Canvas<'_>, arrow: &Arrow, shaft: &[(Point, Point)]) {
    let boxes = &canvas.level.boxes;
    // Label boxes that touch leave no cell for a shaft, so the head goes beside the target's.
    let direct = boxes.centre(arrow.to) - boxes.centre(arrow.from);
    let beside = boxes.anchor(arrow.to).around(3, 0).filter(|&at| !canvas.is_written(at));
    let beside = beside.min_by_key(|at| (at.x - boxes.anchor(arrow.to).x).abs());
    let end = shaft.iter().rev().find(|(point, _)| !canvas.is_written(point.cell()));
    let end = end.map(|&(point, heading)| (point.cell(), heading));
    let Some((head, heading)) = end.or(beside.map(|at| (at, direct))) else { return };
    let badge =
        Style::new().fg(palette::HIGHLIGHT).bg(arrow_colour(canvas, arrow)).bold().not_reversed();
    canvas.write(head, &arrowhead(heading, canvas.theme.ascii).to_string(), badge);
    // In ASCII, a number after `^` would pass for the armies of the player with that mark.
    let is_ambiguous = arrowhead(heading, canvas.theme.ascii) == '^';
    let Some(text) = arrow.armies.filter(|_| !is_ambiguous).map(short_number) else { return };
    let length = text.len() as i32;
    let mut starts = [head.moved(-length, 0), head.moved(1, 0)];
    if heading.x < 0.0 {
        starts.reverse();
    }
    let free = |first: &Cell| {
        first
            .moved(-1, 0)
            .through(first.moved(length, 0))
            .all(|at| at == head || !canvas.is_written(at))
    };
    if let Some(first) = starts.into_iter().find(free) {
        canvas.write(first, &text, badge);
    }
}

/// From centre to centre, by the lane if there is one.
fn path(canvas: &Canvas<'_>, arrow: &Arrow) -> Vec<Point> {
    let level = canvas.level;
    let (from, to) = (level.boxes.centre(arrow.from), level.boxes.centre(arrow.to));
    let lane = level.lanes.iter().find(|lane| lane.joins(arrow.from, arrow.to) && !lane.is_bridge);
    let mut crossing = lane.map(|lane| lane.path.clone()).unwrap_or_default();
    if lane.is_some_and(|lane| lane.from != arrow.from) {
        crossing.reverse();
    }
    match (crossing.first(), crossing.last()) {
        (Some(&out), Some(&back)) => {
            curve(from, out, 0.0).chain(crossing).chain(curve(back, to, 0.0).skip(1)).collect()
        }
        _ => curve(from, to, 0.0).collect(),
    }
}
