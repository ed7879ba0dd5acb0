//! Shares the room beside the board among the panels.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::{Mode, Studied, StudyScreen, chart, panels};
use crate::study::traits::SidePanel;
use crate::ui::{Chart, Painter};

/// The panel about the move grows from this to hold a long comment.
const MOVE_HEIGHT: u16 = 8;
/// The list keeps this many rows, and the chart goes if there is no room for both.
const MIN_LIST_HEIGHT: u16 = 6;
const MIN_CHART_HEIGHT: u16 = 6;
const MIN_HEIGHT_FOR_SUMMARY: u16 = 36;

pub fn draw<G: Studied>(screen: &mut StudyScreen<G>, painter: &mut Painter<'_>, side: Rect) {
    let engine = screen.engine.as_ref().ok();
    let analysis = engine.filter(|engine| engine.is_analysing);
    let analysis_height = if analysis.is_some() { 5 } else { 0 };
    let most = side.height.saturating_sub(analysis_height + MIN_LIST_HEIGHT);
    let move_height = panels::move_height(&screen.study, side.width).min(most).max(MOVE_HEIGHT);
    let mut room = side.height.saturating_sub(move_height + analysis_height + MIN_LIST_HEIGHT);
    let panel_height = screen.panel.height(room).min(room);
    room -= panel_height;
    let has_chart = engine.is_some() && room >= MIN_CHART_HEIGHT;
    let chart_height = if has_chart { (side.height / 4).clamp(MIN_CHART_HEIGHT, room) } else { 0 };
    let has_summary =
        has_chart && side.height >= MIN_HEIGHT_FOR_SUMMARY && room - chart_height >= 5;
    let [about, best, panel, list, chart, summary] = Layout::vertical([
        Length(move_height),
        Length(analysis_height),
        Length(panel_height),
        Fill(1),
        Length(chart_height),
        Length(if has_summary { 5 } else { 0 }),
    ])
    .areas(side);

    let refusal = screen.engine.as_ref().err().copied();
    panels::draw_move(painter, about, &screen.study, screen.title.as_deref(), refusal);
    if let Some(engine) = analysis {
        panels::draw_analysis(painter, best, &screen.study, engine.analysis());
    }
    screen.places.panel = panel;
    if !panel.is_empty() {
        screen.panel.draw(painter, panel);
    }
    screen.list.draw(painter, list, &screen.study, screen.saver.is_on_disk());
    let status = match (&screen.mode, engine) {
        (Mode::Playing(autoplay), _) => autoplay.status(),
        (_, Some(engine)) => panels::progress(&screen.study, engine),
        (_, None) => String::new(),
    };
    panels::draw_footnote(painter, list, &status);
    screen.places.chart =
        if has_chart { chart::draw(painter, chart, &screen.study) } else { Chart::default() };
    if has_summary {
        let inside = painter.text_panel(summary, "Marks in this line", false);
        panels::draw_counts(painter, inside, &screen.study);
    }
}
