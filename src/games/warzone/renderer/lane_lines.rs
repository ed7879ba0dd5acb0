//! Lanes on the picture: dotted lines, bridges, and arrowheads for those that are one-way.

use ratatui::style::Style;

use super::canvas::{Canvas, arrowhead};
use super::geometry::{Cell, Point};
use super::lanes::Lane;
use super::palette;

/// Long before this many, the lanes in view are one blot.
const MAX_IN_VIEW: usize = 2000;

impl Canvas<'_> {
    /// Those of the selection come last and brightest.
    pub fn paint_lanes(&mut self) {
        let (sheet, selected, view) = (self.sheet, self.scene.selected, self.view);
        let is_lit =
            |lane: &Lane| selected == Some(lane.from) || selected == Some(lane.to) && !lane.one_way;
        let (lit, others): (Vec<_>, Vec<_>) =
            sheet.lanes.iter().filter(|lane| lane.is_near(view)).partition(|lane| is_lit(lane));
        let lanes = others.into_iter().take(MAX_IN_VIEW).chain(lit.into_iter().take(MAX_IN_VIEW));
        let lanes: Vec<_> = lanes.map(|lane| (lane, is_lit(lane))).collect();
        for &(lane, lit) in lanes.iter().filter(|(lane, _)| !lane.is_bridge) {
            self.paint_crossing(lane, lit);
        }
        for &(lane, lit) in lanes.iter().filter(|(lane, _)| lane.is_bridge) {
            self.paint_bridge(lane, lit);
        }
        for &(lane, lit) in lanes.iter().filter(|(lane, _)| lane.one_way) {
            self.paint_direction(lane, lit);
        }
        lanes.iter().for_each(|(lane, _)| self.paint_signposts(lane));
    }

    fn paint_crossing(&mut self, lane: &Lane, lit: bool) {
        let land = &self.sheet.land;
        for &point in &lane.course {
            let afloat = land.halves(point.cell()).contains(&None);
            // A dot on the land half of a coast would have to flood it.
            if afloat && land.at(point).is_some() {
                continue;
            }
            let colour = match (afloat, lit) {
                (true, true) => palette::LIT,
                (true, false) => palette::LANE,
                (false, true) => palette::INK,
                (false, false) => palette::LANE_OVER_LAND,
            };
            let style = Style::new().fg(colour);
            self.plot(point, if lit { style.bold() } else { style });
        }
    }

    fn paint_bridge(&mut self, lane: &Lane, lit: bool) {
        let colour = if lit { palette::LIT } else { palette::BRIDGE };
        let heading = self.heading(lane);
        let glyph = if heading.x.abs() > heading.y.abs() { '═' } else { '║' };
        lane.course.iter().for_each(|&point| self.daub(point, colour, glyph));
    }

    fn paint_direction(&mut self, lane: &Lane, lit: bool) {
        let free = |point: &&Point| self.sheet.plates.holder(point.cell()).is_none();
        if let Some(end) = lane.course.iter().rev().find(free) {
            let colour = if lit { palette::LIT } else { palette::BRIDGE };
            let style = Style::new().fg(palette::INK).bg(colour).bold().not_reversed();
            self.write(
                end.cell(),
                &arrowhead(self.heading(lane), self.theme.ascii).to_string(),
                style,
            );
        }
    }

    /// Where a lane breaks off, says where it leads.
    fn paint_signposts(&mut self, lane: &Lane) {
        let sheet = self.sheet;
        for (end, towards) in lane.loose_ends().into_iter().flatten() {
            let label = self.map.territory(towards).label();
            let length = label.len() as i32;
            let end = end.cell();
            let first = Cell::new((end.x - length / 2).min(sheet.size.x - length).max(0), end.y);
            let is_sea = |first: &Cell| {
                first
                    .through(first.moved(length - 1, 0))
                    .all(|at| sheet.land.halves(at) == [None; 2] && !self.is_written(at))
            };
            if let Some(first) =
                [-1, 1, 0].map(|down| first.moved(0, down)).into_iter().find(is_sea)
            {
                self.write(first, label, Style::new().fg(palette::LANE).italic());
            }
        }
    }

    /// The way that a lane runs as it arrives.
    fn heading(&self, lane: &Lane) -> Point {
        let plates = &self.sheet.plates;
        let last_leg = &lane.course[lane.resumes.unwrap_or(0)..];
        let far_back = last_leg.len().checked_sub(8).map(|index| last_leg[index]);
        let fallback = lane.resumes.map_or(plates.centre(lane.from), |_| last_leg[0]);
        plates.centre(lane.to) - far_back.unwrap_or(fallback)
    }
}
