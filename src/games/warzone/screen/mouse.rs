//! Sends each mouse event to the pane under it, or to the one that a drag began on.

use ratatui::layout::{Position, Rect};

use super::action::{Action, Button};
use super::map_pane::DragState;
use super::order_entry::OrderEntry;
use super::panes::{Mode, Panes};
use super::seat_view::SeatView;
use crate::games::warzone::engine::View;
use crate::games::warzone::notation::Command;
use crate::runtime::{Click, Input, Mouse};

/// What the left button last went down on, and so what a drag moves.
#[derive(Default)]
pub enum MouseCapture {
    #[default]
    Nothing,
    Map(DragState),
    ArmySlider(Rect),
    OrderList,
}

impl MouseCapture {
    pub fn handle(&mut self, mouse: Mouse, panes: &mut Panes, view: View<'_>) -> Option<Action> {
        let Mouse { click, at } = mouse;
        match click {
            Click::Drag => return self.drag(at, panes, view),
            Click::Left => *self = Self::Nothing,
            _ => {}
        }
        if panes.console.console.input(&Input::Mouse(mouse)) || panes.playback.was_skipped() {
            return None;
        }
        let button = panes.buttons.at(at);
        if let (Click::Left, Some((area, button))) = (click, button) {
            return self.press(button, area, at, panes, view);
        }
        if panes.shows_results() {
            if click == Click::Left {
                panes.mode = Mode::Normal;
            }
            return None;
        }
        let can_hover = panes.is_on_map() && !panes.playback.is_running();
        let (map, list) = (panes.map.as_mut()?, &mut panes.sidebar.order_list.scroll);
        match (click, button, list.row_at(at)) {
            (Click::Left | Click::Right, _, Some(row)) => {
                return self.click_order(row, click, panes, view);
            }
            (Click::Left, ..) if map.renderer.contains(at) => {
                return self.click_map(at, panes, view);
            }
            (Click::Right, ..) => map.cancel(),
            (Click::Wheel(rows), Some((_, Button::ArmySlider)), _) => {
                map.pending_order()?.add(-rows.signum() as i64);
            }
            (Click::Wheel(rows), ..) if list.contains(at) => list.by(rows),
            (Click::Wheel(rows), ..) if map.renderer.contains(at) => {
                map.renderer.zoom(-rows.signum(), Some(at));
            }
            (Click::Hover, None, _) if can_hover => map.hover(at, SeatView::of(view)?),
            _ => {}
        }
        None
    }

    fn press(
        &mut self,
        button: Button,
        area: Rect,
        at: Position,
        panes: &mut Panes,
        view: View<'_>,
    ) -> Option<Action> {
        if !matches!(button, Button::NewGame | Button::Players) {
            panes.console.leave();
        }
        match button {
            Button::NewGame => return Some(Action::OpenNewGameDialog),
            Button::Rematch => return Some(Action::Play(Command::Rematch)),
            Button::Players => return Some(Action::OpenPlayersDialog),
            Button::FastForward => return Some(Action::Play(Command::WATCH)),
            Button::CallGame => return Some(Action::Play(Command::Call)),
            Button::Choose => return panes.choose(view),
            Button::EndTurn => return panes.end_turn(view),
            Button::Card(card) => {
                panes.entry(view)?;
                let seat = SeatView::of(view).filter(|seat| !seat.is_picking())?;
                return panes.map.as_mut()?.play_card(card, seat);
            }
            Button::Ready => panes.mode = Mode::Normal,
            Button::Statistics => panes.mode = Mode::Results,
            Button::AddArmies(more) => panes.map.as_mut()?.pending_order()?.add(more),
            Button::ArmySlider => {
                *self = Self::ArmySlider(area);
                return self.drag(at, panes, view);
            }
        }
        None
    }

    fn click_order(
        &mut self,
        row: usize,
        click: Click,
        panes: &mut Panes,
        view: View<'_>,
    ) -> Option<Action> {
        panes.console.leave();
        panes.entry(view)?;
        if click == Click::Right {
            return Some(Action::Play(Command::Remove(row)));
        }
        *self = Self::OrderList;
        panes.map.as_mut()?.select_order(row, SeatView::of(view)?);
        None
    }

    fn click_map(&mut self, at: Position, panes: &mut Panes, view: View<'_>) -> Option<Action> {
        let (map, seat) = (panes.map.as_ref()?, SeatView::of(view)?);
        *self = Self::Map(map.begin_drag(at));
        let place = map.renderer.territory_at(at);
        if panes.console.is_in_command() {
            panes.console.append_word(view.map()?.territory(place?).label());
            return None;
        }
        panes.console.leave();
        let place = place.filter(|_| panes.is_on_map());
        let may_order = panes.entry(view).is_some();
        let map = panes.map.as_mut()?;
        let Some(place) = place else {
            map.entry = OrderEntry::Browsing;
            return None;
        };
        if map.click(place, seat) && may_order { map.choose(seat) } else { None }
    }

    fn drag(&mut self, at: Position, panes: &mut Panes, view: View<'_>) -> Option<Action> {
        match self {
            Self::Map(drag) => panes.map.as_mut()?.drag(drag, at),
            Self::ArmySlider(slider) => panes.map.as_mut()?.pending_order()?.slide_to(*slider, at),
            Self::OrderList => {
                return panes.move_order(panes.sidebar.order_list.scroll.row_at(at)?, view);
            }
            Self::Nothing => {}
        }
        None
    }
}
