//! Orders as arrows, which go round the text on the map and never over it.

use foldhash::HashSet;
use ratatui::style::{Color, Style};

use super::canvas::{Canvas, arrowhead, stroke};
use super::geometry::{Cell, Point, curve};
use super::labels::{is_near_name, short_number};
use super::palette;
use super::scene::Arrow;

/// How many cells back from its target a head may move to keep clear of another.
const MAX_SETBACK: usize = 3;
/// How far two arrows that oppose each other swing apart.
const OPPOSED_BEND: f32 = 0.2;

/// Arrows with a number are thick, and get the first choice of room. The others are dotted.
pub fn draw(canvas: &mut Canvas<'_>) {
    let arrows = canvas.scene.arrows;
    let pairs: HashSet<_> = arrows.iter().map(|arrow| (arrow.from, arrow.to)).collect();
    let shafts = arrows.iter().map(|arrow| {
        let bend = if pairs.contains(&(arrow.to, arrow.from)) { OPPOSED_BEND } else { 0.0 };
        (arrow, shaft(canvas, arrow, bend))
    });
    let (numbered, faint): (Vec<_>, Vec<_>) = shafts.partition(|(arrow, _)| arrow.armies.is_some());
    for (_, shaft) in &faint {
        for &(point, _) in shaft {
            let is_dark = canvas.is_dark(point.cell());
            let colour = if is_dark { palette::HIGHLIGHT } else { palette::TEXT };
            canvas.plot_thin(point, Style::new().fg(colour));
        }
    }
    for (arrow, shaft) in &numbered {
        for &(point, heading) in shaft {
            canvas.plot_thick(point, arrow_colour(canvas, arrow), stroke(heading));
        }
    }
    let mut badges = HashSet::default();
    for (arrow, shaft) in numbered.iter().chain(&faint) {
        draw_head(canvas, arrow, shaft, &mut badges);
    }
}

/// The points of an arrow's shaft, each with the way that it runs there.
fn shaft(canvas: &Canvas<'_>, arrow: &Arrow, bend: f32) -> Vec<(Point, Point)> {
    let path = path(canvas, arrow, bend);
    let points = path.windows(2).map(|pair| (pair[1], pair[1] - pair[0]));
    points.filter(|(point, _)| !canvas.is_written(point.cell())).collect()
}

fn arrow_colour(canvas: &Canvas<'_>, arrow: &Arrow) -> Color {
    arrow.attacker.map_or(palette::MOVE, |seat| palette::attack(&canvas.theme, seat))
}

/// The head, and beside it the armies if there is room. `badges` holds the cells of those so far.
fn draw_head(
    canvas: &mut Canvas<'_>,
    arrow: &Arrow,
    shaft: &[(Point, Point)],
    badges: &mut HashSet<Cell>,
) {
    let boxes = &canvas.level.boxes;
    // Label boxes that touch leave no cell for a shaft, so the head goes beside the target's.
    let direct = boxes.centre(arrow.to) - boxes.centre(arrow.from);
    let beside = boxes.anchor(arrow.to).around(3, 0).filter(|&at| !canvas.is_written(at));
    let beside = beside.min_by_key(|at| (at.x - boxes.anchor(arrow.to).x).abs());
    let mut ends: Vec<_> = shaft.iter().rev().map(|&(point, way)| (point.cell(), way)).collect();
    ends.retain(|&(at, _)| !canvas.is_written(at));
    ends.dedup_by_key(|&mut (at, _)| at);
    // The head stops short of the target's name, if it can.
    let margin = 1 + arrow.armies.map_or(0, |armies| short_number(armies).len() as i32);
    let first_clear = ends.iter().position(|&(at, _)| !is_near_name(canvas, arrow.to, at, margin));
    ends.drain(..first_clear.unwrap_or(0));
    let is_apart = |(at, _): &&(Cell, Point)| !at.around(1, 0).any(|at| badges.contains(&at));
    let end = ends.iter().take(MAX_SETBACK).find(is_apart).or(ends.first()).copied();
    let Some((head, heading)) = end.or(beside.map(|at| (at, direct))) else { return };
    let badge = match arrow.armies {
        Some(_) => Style::new().fg(palette::HIGHLIGHT).bg(arrow_colour(canvas, arrow)),
        None if canvas.is_dark(head) => Style::new().fg(palette::HIGHLIGHT),
        None => Style::new().fg(palette::TEXT),
    };
    let badge = badge.bold().not_reversed().not_dim();
    badges.insert(head);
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
        badges.extend(first.through(first.moved(length - 1, 0)));
    }
}

/// From centre to centre, by the lane if there is one.
fn path(canvas: &Canvas<'_>, arrow: &Arrow, bend: f32) -> Vec<Point> {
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
        _ => curve(from, to, bend).collect(),
    }
}
