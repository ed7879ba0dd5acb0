//! Draws the sea lanes: dotted lines, bridges, and arrowheads for those that are one-way.

use ratatui::style::Style;

use super::canvas::{Canvas, arrowhead};
use super::geometry::{Cell, Point};
use super::lanes::Lane;
use super::palette;

/// Long before this many, the lanes in view can no longer be told apart.
const MAX_IN_VIEW: usize = 2000;

/// How many points from its end a lane's heading is measured.
const HEADING_POINTS: usize = 8;

/// The lanes of the selected territory are drawn last, and highlighted.
pub fn draw(canvas: &mut Canvas<'_>) {
    let (level, selected, view) = (canvas.level, canvas.scene.selected, canvas.view);
    let is_highlighted =
        |lane: &Lane| selected == Some(lane.from) || selected == Some(lane.to) && !lane.one_way;
    let (highlighted, others): (Vec<_>, Vec<_>) =
        level.lanes.iter().filter(|lane| lane.is_near(view)).partition(|lane| is_highlighted(lane));
    let lanes =
        others.into_iter().take(MAX_IN_VIEW).chain(highlighted.into_iter().take(MAX_IN_VIEW));
    let lanes: Vec<_> = lanes.map(|lane| (lane, is_highlighted(lane))).collect();
    for &(lane, highlighted) in lanes.iter().filter(|(lane, _)| !lane.is_bridge) {
        paint_crossing(canvas, lane, highlighted);
    }
    for &(lane, highlighted) in lanes.iter().filter(|(lane, _)| lane.is_bridge) {
        paint_bridge(canvas, lane, highlighted);
    }
    for &(lane, highlighted) in lanes.iter().filter(|(lane, _)| lane.one_way) {
        paint_direction(canvas, lane, highlighted);
    }
    for (lane, _) in lanes {
        paint_destinations(canvas, lane);
    }
}

fn paint_crossing(canvas: &mut Canvas<'_>, lane: &Lane, highlighted: bool) {
    let land = &canvas.level.land;
    for &point in &lane.path {
        let is_at_sea = land.halves(point.cell()).contains(&None);
        // A dot on the land half of a coast would turn the whole cell into sea.
        if is_at_sea && land.at(point).is_some() {
            continue;
        }
        let colour = match (is_at_sea, highlighted) {
            (true, true) => palette::HIGHLIGHT,
            (true, false) => palette::LANE,
            (false, true) if canvas.is_dark(point.cell()) => palette::HIGHLIGHT,
            (false, true) => palette::TEXT,
            (false, false) => palette::LANE_OVER_LAND,
        };
        let style = Style::new().fg(colour);
        canvas.plot_thin(point, if highlighted { style.bold() } else { style });
    }
}

fn paint_bridge(canvas: &mut Canvas<'_>, lane: &Lane, highlighted: bool) {
    let colour = if highlighted { palette::HIGHLIGHT } else { palette::BRIDGE };
    let heading = heading(canvas, lane);
    let glyph = if heading.x.abs() > heading.y.abs() { '═' } else { '║' };
    for &point in &lane.path {
        canvas.plot_thick(point, colour, glyph);
    }
}

fn paint_direction(canvas: &mut Canvas<'_>, lane: &Lane, highlighted: bool) {
    let free = |point: &&Point| canvas.level.boxes.holder(point.cell()).is_none();
    if let Some(end) = lane.path.iter().rev().find(free) {
        let colour = if highlighted { palette::HIGHLIGHT } else { palette::ONE_WAY };
        let style = Style::new().fg(palette::TEXT).bg(colour).bold().not_reversed();
        canvas.write(
            end.cell(),
            &arrowhead(heading(canvas, lane), canvas.theme.ascii).to_string(),
            style,
        );
    }
}

/// Where a lane breaks off, writes the label of the territory that it leads to.
fn paint_destinations(canvas: &mut Canvas<'_>, lane: &Lane) {
    let level = canvas.level;
    for (end, towards) in lane.loose_ends().into_iter().flatten() {
        let label = canvas.map.territory(towards).label();
        let length = label.len() as i32;
        let end = end.cell();
        let first = Cell::new((end.x - length / 2).min(level.size.x - length).max(0), end.y);
        let is_sea = |first: &Cell| {
            first
                .through(first.moved(length - 1, 0))
                .all(|at| level.land.halves(at) == [None; 2] && !canvas.is_written(at))
        };
        if let Some(first) = [-1, 1, 0].map(|down| first.moved(0, down)).into_iter().find(is_sea) {
            canvas.write(first, label, Style::new().fg(palette::LANE).italic());
        }
    }
}

/// The way that a lane runs as it arrives.
fn heading(canvas: &Canvas<'_>, lane: &Lane) -> Point {
    let boxes = &canvas.level.boxes;
    let last_leg = &lane.path[lane.resumes.unwrap_or(0)..];
    let far_back = last_leg.len().checked_sub(HEADING_POINTS).map(|index| last_leg[index]);
    let fallback = lane.resumes.map_or(boxes.centre(lane.from), |_| last_leg[0]);
    boxes.centre(lane.to) - far_back.unwrap_or(fallback)
}
