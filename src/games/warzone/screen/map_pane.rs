//! The map of a game in progress: its camera, its cursor and the order being entered on it.

use std::sync::Arc;

use ratatui::layout::{Position, Rect};

use super::action::Action;
use super::order_entry::{Aim, EntryError, OrderEntry};
use super::pending_order::PendingOrder;
use super::playback::Playback;
use super::scene::{Overlay, SceneContent};
use super::seat_view::SeatView;
use crate::games::warzone::engine::GameView;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::notation::Command;
use crate::games::warzone::renderer::{Direction, MapRenderer, Scene};
use crate::games::warzone::rules::{Card, Order};
use crate::ui::{Painter, Theme};

/// What the up and down keys add to a number of armies.
const LARGE_STEP: i64 = 5;

pub struct MapPane {
    pub renderer: MapRenderer,
    pub cursor: TerritoryId,
    pub entry: OrderEntry,
    /// Whether land takes its continent's colour in place of its owner's.
    pub by_continent: bool,
}

/// A drag that began on the map.
#[derive(Clone, Copy)]
pub struct DragState {
    last: Position,
    /// Whether the press began an order, which a drag takes back.
    was_browsing: bool,
}

impl MapPane {
    pub fn new(game: GameView<'_>, area: Rect, theme: &Theme) -> Self {
        let renderer = MapRenderer::new(Arc::clone(game.board().shared_map()), area, theme);
        let entry = OrderEntry::Browsing;
        let mut pane = Self { renderer, cursor: home(game), entry, by_continent: false };
        pane.reset(game);
        pane
    }

    /// Drops every trace of the last player, and centres on the viewer's strongest territory.
    pub fn reset(&mut self, game: GameView<'_>) {
        self.cursor = home(game);
        self.entry = OrderEntry::Browsing;
        self.by_continent = false;
        self.renderer.zoom(isize::MIN, None);
        self.renderer.centre_on(self.cursor);
    }

    pub fn go_to(&mut self, place: impl Into<Option<TerritoryId>>) {
        if let Some(place) = place.into() {
            self.cursor = place;
            self.renderer.keep_in_view(place);
        }
    }

    pub fn zoom_at_cursor(&mut self, steps: isize) {
        self.renderer.zoom(steps, self.renderer.position_of(self.cursor));
        self.renderer.keep_in_view(self.cursor);
    }

    /// Goes on to `next` with the cursor on its target, or says why not.
    pub fn proceed(
        &mut self,
        next: Result<OrderEntry, EntryError>,
        seat: SeatView<'_>,
    ) -> Option<Action> {
        self.entry = match next {
            Ok(entry) => entry,
            Err(error) => return Some(Action::Refuse(error)),
        };
        match self.entry {
            OrderEntry::Aiming(aim) => self.go_to(aim.first_target(self.cursor, seat)),
            OrderEntry::Confirming(pending) => {
                self.go_to(pending.order.place().filter(|&place| place != self.cursor));
            }
            _ => {}
        }
        None
    }

    /// After a pick, the cursor goes on to the next offer.
    pub fn choose_by_key(&mut self, seat: SeatView<'_>) -> Option<Action> {
        let action = self.choose(seat);
        if let Some(Action::Play(Command::Order(Order::Pick(_)))) = action {
            self.cycle(seat);
        }
        action
    }

    /// Enter or a click, while orders can be given.
    pub fn choose(&mut self, seat: SeatView<'_>) -> Option<Action> {
        match self.entry {
            OrderEntry::Browsing if seat.is_picking() => Some(toggle_pick(self.cursor, seat)),
            OrderEntry::Browsing => self.proceed(OrderEntry::at(self.cursor, seat), seat),
            OrderEntry::Aiming(aim) => {
                let refusal = self.proceed(aim.choose(self.cursor, seat), seat);
                // An order without a number has nothing left to confirm.
                let complete = self.pending_order().filter(|pending| pending.armies().is_none());
                refusal.or(complete.map(|pending| Action::ListOrder(*pending)))
            }
            OrderEntry::Confirming(pending) => Some(Action::ListOrder(pending)),
            OrderEntry::ChoosingCard(index) => {
                self.play_card(seat.own.hand.iter().nth(index)?, seat)
            }
            OrderEntry::EditingList(_) => {
                self.cancel();
                None
            }
            OrderEntry::ConfirmingEndTurn => Some(Action::finish_orders(seat.view)),
        }
    }

    pub fn cancel(&mut self) {
        self.go_to(self.entry.origin());
        self.entry = OrderEntry::Browsing;
    }

    /// Ends the turn or passes the keyboard, after a warning if armies are left in the pool.
    pub fn end_turn(&mut self, seat: SeatView<'_>) -> Option<Action> {
        let has_pool = !seat.is_picking() && seat.own.forecast().pool > 0;
        if self.entry != OrderEntry::ConfirmingEndTurn && has_pool {
            self.entry = OrderEntry::ConfirmingEndTurn;
            return None;
        }
        Some(Action::finish_orders(seat.view))
    }

    pub fn play_card(&mut self, card: Card, seat: SeatView<'_>) -> Option<Action> {
        self.proceed(Aim::Card(card).begin(seat), seat)
    }

    /// Offers the order that the computer would give.
    pub fn offer_hint(&mut self, seat: SeatView<'_>) -> Option<Action> {
        let hint = PendingOrder::hint(seat).ok_or(EntryError::NoHint);
        self.proceed(hint.map(OrderEntry::Confirming), seat)
    }

    pub fn pending_order(&mut self) -> Option<&mut PendingOrder> {
        match &mut self.entry {
            OrderEntry::Confirming(pending) => Some(pending),
            _ => None,
        }
    }

    pub fn select_order(&mut self, index: usize, seat: SeatView<'_>) {
        let listed = seat.listed();
        let index = index.min(listed.len().saturating_sub(1));
        self.entry = OrderEntry::EditingList(index);
        self.go_to(listed.get(index).and_then(|order| order.place()));
    }

    /// Follows this screen's own command, which was given while the entry was `before`.
    pub fn follow_command(
        &mut self,
        command: &Command,
        before: OrderEntry,
        is_typed: bool,
        seat: SeatView<'_>,
    ) {
        match (command, before) {
            (Command::Ready | Command::Reopen, _) => self.entry = OrderEntry::Browsing,
            (Command::Remove(_), OrderEntry::EditingList(index)) => {
                if let Some(last) = seat.listed().len().checked_sub(1) {
                    self.entry = OrderEntry::EditingList(index.min(last));
                }
            }
            (&Command::Move { to, .. }, _) if !is_typed => self.entry = OrderEntry::EditingList(to),
            (Command::Order(_) | Command::IssueOrder(_), _) if is_typed => {
                self.go_to(seat.listed().last().and_then(|order| order.place()));
            }
            _ => {}
        }
    }

    /// An arrow key, which moves the cursor, a number or a selection.
    pub fn arrow_key(&mut self, (right, down): (isize, isize), seat: SeatView<'_>) {
        let direction = match (right, down) {
            (-1, _) => Direction::Left,
            (1, _) => Direction::Right,
            (_, -1) => Direction::Up,
            _ => Direction::Down,
        };
        match self.entry {
            OrderEntry::Confirming(ref mut pending) => {
                pending.add(right as i64 - LARGE_STEP * down as i64);
            }
            OrderEntry::ChoosingCard(ref mut index) => {
                let last = seat.own.hand.len().saturating_sub(1);
                *index = index.saturating_add_signed(right + down).min(last);
            }
            OrderEntry::EditingList(index) => {
                self.select_order(index.saturating_add_signed(right + down), seat);
            }
            OrderEntry::Aiming(aim @ Aim::Advance(from)) => {
                let step = |start| self.renderer.step_among(start, direction, aim.targets(seat));
                self.go_to(step(self.cursor).or_else(|| step(from)));
            }
            OrderEntry::Aiming(_) => self.go_to(self.renderer.step(self.cursor, direction)),
            OrderEntry::Browsing if seat.is_picking() => {
                let offers = seat.offers().iter().copied();
                self.go_to(self.renderer.step_among(self.cursor, direction, offers));
            }
            OrderEntry::Browsing | OrderEntry::ConfirmingEndTurn => {
                self.entry = OrderEntry::Browsing;
                self.go_to(self.renderer.step(self.cursor, direction));
            }
        }
    }

    /// Goes to the next target while aiming, and else to the next place that could use an order.
    pub fn cycle(&mut self, seat: SeatView<'_>) {
        let own = seat.own;
        let forecast = own.forecast();
        let wants_orders = |&place: &TerritoryId| {
            forecast.movable(place) > 0 || forecast.pool > 0 && own.targets(place).next().is_some()
        };
        let places: Vec<_> = match self.entry {
            OrderEntry::Aiming(aim) => aim.targets(seat).collect(),
            _ if seat.is_picking() => {
                let is_unranked = |&place: &TerritoryId| seat.rank_of(place).is_none();
                own.offers.iter().copied().filter(is_unranked).collect()
            }
            _ => own.board.territories_of(own.player).filter(wants_orders).collect(),
        };
        let later = places.iter().filter(|&&place| place > self.cursor).min();
        self.go_to(later.or(places.iter().min()).copied());
    }

    /// Moves the cursor to a clicked territory, and says whether the click also chooses it.
    ///
    /// A second click confirms. A click on an enemy next to the chosen territory attacks from there.
    pub fn click(&mut self, place: TerritoryId, seat: SeatView<'_>) -> bool {
        let deselects = self.entry == OrderEntry::Aiming(Aim::Advance(place));
        let aim = |from| Some(Aim::Advance(from)).filter(|aim| aim.allows(place, seat));
        self.entry = match self.entry {
            OrderEntry::Confirming(_) if place == self.cursor => self.entry,
            OrderEntry::Confirming(pending) if !seat.own.owns(place) => {
                let from = match pending.order {
                    Order::Deploy { to: from, .. } | Order::Advance { from, .. } => Some(from),
                    _ => None,
                };
                from.and_then(aim).and_then(|aim| aim.begin(seat).ok()).unwrap_or_default()
            }
            OrderEntry::Aiming(Aim::Advance(from)) if aim(from).is_none() => OrderEntry::Browsing,
            OrderEntry::Aiming(_) => self.entry,
            _ => OrderEntry::Browsing,
        };
        self.cursor = place;
        !deselects
    }

    pub fn hover(&mut self, at: Position, seat: SeatView<'_>) {
        let place = self.renderer.territory_at(at).filter(|&place| match self.entry {
            OrderEntry::Aiming(aim) => aim.allows(place, seat),
            entry => entry == OrderEntry::Browsing,
        });
        self.cursor = place.unwrap_or(self.cursor);
    }

    pub fn begin_drag(&self, at: Position) -> DragState {
        DragState { last: at, was_browsing: self.entry == OrderEntry::Browsing }
    }

    pub fn drag(&mut self, drag: &mut DragState, to: Position) {
        if self.renderer.shows_everything() {
            return;
        }
        let from = std::mem::replace(&mut drag.last, to);
        self.renderer.pan(i32::from(from.x) - i32::from(to.x), i32::from(from.y) - i32::from(to.y));
        if drag.was_browsing {
            self.entry = OrderEntry::Browsing;
        }
    }

    /// Pans to the order that a playback is showing, if that is out of view.
    pub fn follow(&mut self, playback: &Playback) {
        let place = playback.sighting().place();
        if let Some(place) = place.filter(|&place| self.renderer.position_of(place).is_none()) {
            self.renderer.keep_in_view(place);
        }
    }

    pub fn draw(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        game: GameView<'_>,
        overlay: Overlay<'_>,
    ) {
        if self.renderer.fit(area, &painter.theme) {
            self.renderer.centre_on(self.cursor);
        }
        let content = SceneContent::new(game, overlay, self.cursor, self.entry);
        self.renderer.draw(
            painter,
            area,
            &Scene { by_continent: self.by_continent, ..content.scene() },
        );
    }
}

/// Ranks an offer, or takes it off the ranking.
fn toggle_pick(place: TerritoryId, seat: SeatView<'_>) -> Action {
    match seat.rank_of(place) {
        Some(index) => Action::Play(Command::Remove(index)),
        None if seat.offers().contains(&place) => Action::Play(Command::Order(Order::Pick(place))),
        None => Action::Refuse(EntryError::NotOffered(seat.place(place).to_owned())),
    }
}

/// The viewer's strongest territory or else the first offer, going only by what is public.
fn home(game: GameView<'_>) -> TerritoryId {
    let own = game.own().map(|own| own.with_empty_list());
    let front = own.and_then(|own| own.strongest_front(&own.forecast()));
    let own_land = own.and_then(|own| own.board.territories_of(own.player).next());
    let first = front.or(own_land).or(game.offers().iter().min().copied());
    first.or(game.board().map().territories().next()).expect("a map is never empty")
}
