//! A position as the Samples tab shows it.

use std::cell::RefCell;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use super::preview::MapPreview;
use super::scene::planned_arrows;
use super::{diagram, phrases};
use crate::games::warzone::engine::{Engine, GameView, View};
use crate::games::warzone::machine::State;
use crate::games::warzone::map_state::{self, MapState};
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
        let view = self.acting_view();
        let territories = view.territory_count();
        if territories > MAX_TERRITORIES {
            diagram::draw_line(painter, Rect { height: area.height.min(1), ..area }, view.state());
            return painter.middle(area, format!("{territories} territories: too many to draw"));
        }
        let Some(game) = view.game() else { return draw_setup(view, painter, area) };
        let [states, picture, players] =
            Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
        diagram::draw_line(painter, states, view.state());
        painter.middle(players, standings(game, &painter.theme, players.width));

        let board = game.board();
        let steps = game.fresh_steps();
        let arrows = steps.iter().rev().filter_map(|step| map_state::arrow(step.sighting));
        let mut arrows: Vec<_> =
            arrows.take(MAX_ARROWS).map(|arrow| Arrow { armies: None, ..arrow }).collect();
        let mut map = MapState::now(game);
        if view.state() == State::IssueOrders
            && let Some(own) = game.own()
        {
            arrows.extend(planned_arrows(&own, &game.listed(), &mut map.holdings));
        }
        let scene = Scene { arrows: &arrows, ..map.scene() };
        PREVIEW
            .with_borrow_mut(|preview| preview.draw(painter, picture, board.shared_map(), &scene));
    }
}

/// The map, if there is one to show, and else the diagram.
fn draw_setup(view: View<'_>, painter: &mut Painter<'_>, area: Rect) {
    let Ok(map) = view.viewable_map() else {
        return diagram::draw(painter, area, view.state());
    };
    let [states, picture] = Layout::vertical([Length(1), Fill(1)]).areas(area);
    diagram::draw_line(painter, states, view.state());
    PREVIEW.with_borrow_mut(|preview| preview.draw(painter, picture, &map, &Scene::default()));
}

/// The turn and everyone's territories, with their names if there is room.
fn standings(game: GameView<'_>, theme: &Theme, room: u16) -> Line<'static> {
    let [named, bare] = [true, false].map(|with_names| {
        let mut line = Line::from(format!("Turn {}", game.turn()));
        for &player in game.turn_order() {
            let land = game.board().standing(player).territories;
            let text =
                if with_names { format!("{} {land}", game.name(player)) } else { land.to_string() };
            line.extend(["  ".into(), phrases::badge(theme, player, &text)]);
        }
        line
    });
    if named.width() <= room.into() { named } else { bare }
}
