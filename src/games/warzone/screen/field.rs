//! The map of a game in progress: its view, its cursor, and what is drawn over it.

use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::{Position, Rect};

use super::layout::Panes;
use super::playback::{self, Playback};
use super::portrait::{holdings, plan};
use super::step::Step;
use crate::app::Context;
use crate::games::warzone::atlas::{Atlas, Scene};
use crate::games::warzone::engine::DealtGame;
use crate::games::warzone::map::TerritoryId;
use crate::ui::Painter;

pub struct Field {
    pub atlas: Atlas,
    pub cursor: TerritoryId,
    pub step: Step,
    pub playback: Option<Playback>,
    /// Whether land takes its continent's colour in place of its owner's.
    pub by_continent: bool,
}

/// How much of the viewer's doings may show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exposure {
    Nothing,
    Orders,
    OrdersAndCursor,
}

impl Field {
    pub fn new(table: &DealtGame, cx: &Context) -> Self {
        let pane = Panes::of(Rect::from((Position::ORIGIN, cx.room))).map;
        let atlas = Atlas::new(Arc::clone(table.war.board().shared_map()), pane, &cx.theme);
        let (cursor, step) = (home(table), Step::Browse);
        let mut field = Self { atlas, cursor, step, playback: None, by_continent: false };
        field.go_home(table);
        field
    }

    /// Looks at the viewer's strongest territory, going by what is public.
    pub fn go_home(&mut self, table: &DealtGame) {
        (self.cursor, self.step, self.by_continent) = (home(table), Step::Browse, false);
        self.atlas.zoom(isize::MIN, None);
        self.atlas.centre_on(self.cursor);
    }

    pub fn go_to(&mut self, place: TerritoryId) {
        self.cursor = place;
        self.atlas.keep_in_view(place);
    }

    /// Moves the playback on, with the view after it, and says whether it is still running.
    pub fn play_until(&mut self, now: Instant) -> bool {
        let Some(playback) = &mut self.playback else { return false };
        let is_running = playback.play_until(now);
        let place = playback.executed().order.place();
        if let Some(place) = place.filter(|&place| self.atlas.position_of(place).is_none()) {
            self.atlas.keep_in_view(place);
        }
        is_running
    }

    pub fn end_playback(&mut self) -> Option<Playback> {
        self.playback.take().inspect(|_| self.atlas.keep_in_view(self.cursor))
    }

    pub fn draw(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        table: &DealtGame,
        shown: Exposure,
    ) {
        if self.atlas.fit(area, &painter.theme) {
            self.atlas.centre_on(self.cursor);
        }
        let mut scene = Scene { by_continent: self.by_continent, ..Scene::default() };
        if let Some(playback) = &self.playback {
            let arrow = playback::arrow(playback.executed());
            (scene.holdings, scene.arrows) = (&playback.holdings, arrow.as_slice());
            (scene.target, scene.flash) = (playback.spotlight(), playback.flash());
            return self.atlas.draw(painter, area, &scene);
        }
        let mut holdings = holdings(table.war.board());
        let mut orders = if shown == Exposure::Nothing { Vec::new() } else { table.listed() };
        if shown == Exposure::OrdersAndCursor {
            scene.selected = self.step.origin().or(Some(self.cursor));
            scene.target = Some(self.cursor).filter(|_| self.step.origin().is_some());
            match self.step {
                Step::Confirm(draft) => orders.extend(draft.orders()),
                Step::List(place) => {
                    let order = orders.get(place);
                    scene.selected = order.and_then(|order| order.origin());
                    scene.target = order.and_then(|order| order.place());
                }
                _ => {}
            }
        }
        let arrows = plan(&table.player_view(), &orders, &mut holdings);
        self.atlas.draw(painter, area, &Scene { holdings: &holdings, arrows: &arrows, ..scene });
    }
}

fn home(table: &DealtGame) -> TerritoryId {
    let outlook = table.player_view().with_empty_list();
    let front = outlook.strongest_front(&outlook.forecast());
    front.or(outlook.board.map().territories().next()).expect("a map is never empty")
}
