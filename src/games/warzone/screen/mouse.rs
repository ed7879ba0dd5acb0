//! The mouse: on the map, on the order list, and on whatever was drawn as a button.

use ratatui::layout::{Position, Rect};

use super::step::{Aim, Step};
use super::{WarzoneScreen, new_game, seating};
use crate::app::{ConsoleScreen, Context};
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Card, Order};
use crate::runtime::{Click, Input, Mouse};
use crate::ui::TextField;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    NewGame,
    Ready,
    Choose,
    EndTurn,
    Command(&'static str),
    Players,
    Statistics,
    Card(Card),
    /// Changes the number of armies.
    Add(i64),
    Slider,
}

/// Where the last frame put its buttons.
#[derive(Default)]
pub struct Buttons(Vec<(Rect, Button)>);

impl Buttons {
    pub fn add(&mut self, area: Rect, button: Button) {
        self.0.push((area, button));
    }

    fn at(&self, at: Position) -> Option<(Rect, Button)> {
        self.0.iter().rfind(|(area, _)| area.contains(at)).copied()
    }
}

/// What the left button went down on.
#[derive(Clone, Copy)]
pub enum Grip {
    /// With the step to go back to, should the click turn out to be a drag.
    Map(Position, Step),
    Slider(Rect),
    Order,
}

impl WarzoneScreen {
    pub(super) fn point(&mut self, mouse: Mouse, cx: &mut Context) {
        let Mouse { click, at } = mouse;
        match click {
            Click::Drag => return self.drag(at, cx),
            Click::Left => self.grip = None,
            _ => {}
        }
        if self.console.input(&Input::Mouse(mouse)) || self.skipped {
            return;
        }
        match (click, self.buttons.at(at), self.orders.row_at(at)) {
            (Click::Left, Some((area, button)), _) => self.push(button, area, at, cx),
            _ if self.is_closing() => self.is_ceremony = click != Click::Left,
            (Click::Left | Click::Right, _, Some(row)) => self.click_on_order(row, click, cx),
            (Click::Wheel(rows), Some((_, Button::Slider)), _) => {
                self.amend_draft(|draft| draft.add(-rows.signum() as i64));
            }
            (Click::Wheel(rows), ..) if self.orders.contains(at) => self.orders.by(rows),
            (Click::Wheel(rows), ..) => {
                self.on_field(|field, _| {
                    field.atlas.contains(at) && field.atlas.zoom(-rows.signum(), Some(at))
                });
            }
            (Click::Right, ..) => self.cancel(),
            (Click::Left, None, _) => self.click_on_map(at, cx),
            (Click::Hover, None, _) => self.hover(at),
            _ => {}
        }
    }

    fn push(&mut self, button: Button, area: Rect, at: Position, cx: &mut Context) {
        self.console.focused &= matches!(button, Button::NewGame | Button::Players);
        match button {
            Button::NewGame => new_game::ask(self, cx),
            Button::Ready => self.curtain = false,
            Button::Choose => self.choose(cx),
            Button::EndTurn => self.end_turn(cx),
            Button::Command(command) => self.enter(command, cx),
            Button::Statistics => self.is_ceremony = true,
            Button::Players => seating::ask(self, cx),
            Button::Card(card) if self.step().is_some() => self.play_card(card, cx),
            Button::Card(_) => {}
            Button::Add(more) => self.amend_draft(|draft| draft.add(more)),
            Button::Slider => {
                self.grip = Some(Grip::Slider(area));
                self.drag(at, cx);
            }
        }
    }

    fn click_on_order(&mut self, row: usize, click: Click, cx: &mut Context) {
        self.console.focused = false;
        if self.step().is_some() && click == Click::Right {
            self.remove_order(row, cx);
        } else if self.step().is_some() {
            self.grip = Some(Grip::Order);
            self.on_field(|field, _| field.step = Step::List(row));
            self.steer((0, 0));
        }
    }

    fn click_on_map(&mut self, at: Position, cx: &mut Context) {
        let Some(field) = self.field.as_ref().filter(|field| field.atlas.contains(at)) else {
            return;
        };
        self.grip = Some(Grip::Map(at, field.step));
        let (place, typed) = (field.atlas.territory_at(at), self.console.field.value().trim_end());
        if self.console.focused && !typed.is_empty() {
            if let Some((map, place)) = self.engine().map().zip(place) {
                self.console.field =
                    TextField::new(&format!("{typed} {} ", map.territory(place).label()));
            }
            return;
        }
        self.console.focused = false;
        match place {
            Some(place) if self.is_on_map() => self.click_on_territory(place, cx),
            _ => drop(self.on_field(|field, _| field.step = Step::Browse)),
        }
    }

    /// A second click confirms. One on an enemy next to the chosen territory attacks from there.
    fn click_on_territory(&mut self, place: TerritoryId, cx: &mut Context) {
        let step = self.step();
        self.on_field(|field, table| {
            let aim = |from| Some(Aim::Advance(from)).filter(|aim| aim.allows(place, table));
            field.step = match field.step {
                Step::Confirm(_) if place == field.cursor => field.step,
                Step::Confirm(draft) if !table.player_view().owns(place) => {
                    let from = match draft.order {
                        Order::Deploy { to: from, .. } | Order::Advance { from, .. } => Some(from),
                        _ => None,
                    };
                    from.and_then(aim).and_then(|aim| aim.begin(table).ok()).unwrap_or_default()
                }
                Step::Aim(Aim::Advance(from)) if aim(from).is_none() => Step::Browse,
                Step::Aim(_) => field.step,
                _ => Step::Browse,
            };
            field.cursor = place;
        });
        let lets_go = step.is_some_and(|step| step == Step::Aim(Aim::Advance(place)));
        if step.is_some() && !lets_go {
            self.choose(cx);
        }
    }

    fn hover(&mut self, at: Position) {
        if self.is_on_map() && !self.is_playing_back() {
            self.on_field(|field, table| {
                let place = field.atlas.territory_at(at).filter(|&place| match field.step {
                    Step::Aim(aim) => aim.allows(place, table),
                    step => step == Step::Browse,
                });
                field.cursor = place.unwrap_or(field.cursor);
            });
        }
    }

    fn drag(&mut self, at: Position, cx: &mut Context) {
        match self.grip {
            Some(Grip::Map(from, step)) => {
                let Some(field) =
                    self.field.as_mut().filter(|field| !field.atlas.shows_everything())
                else {
                    return;
                };
                field
                    .atlas
                    .pan(i32::from(from.x) - i32::from(at.x), i32::from(from.y) - i32::from(at.y));
                if step == Step::Browse {
                    field.step = step;
                }
                self.grip = Some(Grip::Map(at, step));
            }
            Some(Grip::Slider(bar)) => self.amend_draft(|draft| {
                let (along, last) =
                    (at.x.saturating_sub(bar.x), bar.width.saturating_sub(1).max(1));
                draft.set((draft.most() * u64::from(along.min(last))).div_ceil(last.into()));
            }),
            Some(Grip::Order) => {
                self.orders.row_at(at).inspect(|&row| self.move_order(row, cx));
            }
            None => {}
        }
    }
}
