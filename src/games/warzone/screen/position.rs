//! A position as the Samples tab shows it.

use std::cell::RefCell;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use super::preview::MapPreview;
use super::scene::{executed_arrow, holdings, planned_arrows};
use super::{diagram, phrases};
use crate::games::warzone::engine::{DealtGame, Engine, Event};
use crate::games::warzone::machine::State;
use crate::games::warzone::renderer::{Arrow, Scene};
use crate::plugin::DrawPosition;
use crate::ui::{Painter, Theme};

/// More would hide the map.
const MAX_ARROWS: usize = 60;
/// The layout is made while drawing, so a larger map would hold up the keys.
const MAX_TERRITORIES: usize = 20_000;

thread_local! {
    /// A view has no state of its own, and laying a map out takes longer than a frame may.
    static PREVIEW: RefCell<MapPreview> = RefCell::default();
}

impl DrawPosition for Engine {
    fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        let territories = self.territory_count();
        if territories > MAX_TERRITORIES {
            diagram::draw_line(painter, Rect { height: area.height.min(1), ..area }, self.state());
            return painter.middle(area, format!("{territories} territories: too many to draw"));
        }
        let Some(table) = self.dealt_game() else { return draw_setup(self, painter, area) };
        let [states, picture, players] =
            Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
        diagram::draw_line(painter, states, self.state());
        painter.middle(players, standings(table, &painter.theme, players.width));

        let board = table.war.board();
        let arrows = self.events().iter().rev().filter_map(|event| match event {
            Event::Ran(executed) => executed_arrow(executed),
            _ => None,
        });
        let mut arrows: Vec<_> =
            arrows.take(MAX_ARROWS).map(|arrow| Arrow { armies: None, ..arrow }).collect();
        let mut holdings = holdings(board);
        if self.state() == State::IssueOrders {
            arrows.extend(planned_arrows(&table.player_view(), &table.listed(), &mut holdings));
        }
        let scene = Scene { holdings: &holdings, arrows: &arrows, ..Scene::default() };
        PREVIEW
            .with_borrow_mut(|preview| preview.draw(painter, picture, board.shared_map(), &scene));
    }
}

/// The map, if there is one to show, and else the diagram.
fn draw_setup(engine: &Engine, painter: &mut Painter<'_>, area: Rect) {
    let Ok(map) = engine.viewable_map() else {
        return diagram::draw(painter, area, engine.state());
    };
    let [states, picture] = Layout::vertical([Length(1), Fill(1)]).areas(area);
    diagram::draw_line(painter, states, engine.state());
    PREVIEW.with_borrow_mut(|preview| preview.draw(painter, picture, &map, &Scene::default()));
}

/// The turn and everyone's territories, with their names if there is room.
fn standings(table: &DealtGame, theme: &Theme, room: u16) -> Line<'static> {
    let [named, bare] = [true, false].map(|with_names| {
        let mut line = Line::from(format!("Turn {}", table.war.turn()));
        for &player in table.war.turn_order() {
            let land = table.war.board().standing(player).territories;
            let text = if with_names {
                format!("{} {land}", table.name(player))
            } else {
                land.to_string()
            };
            line.extend(["  ".into(), phrases::badge(theme, player, &text)]);
        }
        line
    });
    if named.width() <= room.into() { named } else { bare }
}
