//! Giving orders on the map. Whatever changes the game is entered in the console as its command.

use super::WarzoneScreen;
use super::draft::Draft;
use super::field::Field;
use super::step::{Aim, Step};
use crate::app::{ConsoleScreen, Context};
use crate::games::warzone::atlas::Direction;
use crate::games::warzone::command::{OrderKind, Verb};
use crate::games::warzone::engine::DealtGame;
use crate::games::warzone::machine::State;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::Card;
use crate::runtime::Sound;
use crate::session::{Note, Tone};

/// What the up and down keys add to a number of armies.
const STRIDE: i64 = 5;

impl WarzoneScreen {
    pub(super) fn is_on_map(&self) -> bool {
        self.field.is_some() && !self.console.focused && !self.curtain && !self.is_closing()
    }

    /// Where the order in the making stands, if orders can be given on the map now.
    pub(super) fn step(&self) -> Option<Step> {
        let may_order = self.is_on_map() && self.engine().accepts(Verb::Order(OrderKind::Deploy));
        self.field
            .as_ref()
            .filter(|field| may_order && field.playback.is_none())
            .map(|field| field.step)
    }

    pub(super) fn on_field<T>(
        &mut self,
        act: impl FnOnce(&mut Field, &DealtGame) -> T,
    ) -> Option<T> {
        Some(act(self.field.as_mut()?, self.runner.engine().dealt_game()?))
    }

    /// Goes on to the step that `choose` makes of the cursor, or says why not.
    pub(super) fn take_step(
        &mut self,
        cx: &mut Context,
        choose: impl FnOnce(TerritoryId, &DealtGame) -> Result<Step, String>,
    ) {
        let taken = self.on_field(|field, table| {
            field.step = choose(field.cursor, table)?;
            match field.step {
                Step::Aim(aim) => field.go_to(aim.first_target(field.cursor, table)),
                Step::Confirm(draft) if draft.order.place() != Some(field.cursor) => {
                    draft.order.place().inspect(|&place| field.go_to(place));
                }
                _ => {}
            }
            Ok::<_, String>(())
        });
        if let Some(Err(cause)) = taken {
            self.remark = Some(Note::new(Tone::Warning, cause));
            cx.sound(Sound::REFUSED);
        }
    }

    /// Enter, or a click.
    pub(super) fn choose(&mut self, cx: &mut Context) {
        match self.step() {
            Some(Step::Browse) => self.take_step(cx, Step::at),
            Some(Step::Aim(aim)) => {
                self.take_step(cx, |place, table| aim.choose(place, table));
                if matches!(self.step(), Some(Step::Confirm(draft)) if draft.armies().is_none()) {
                    self.choose(cx);
                }
            }
            Some(Step::Confirm(draft)) => {
                for order in draft.orders() {
                    let command =
                        self.engine().dealt_game().map(|table| table.notation().spell(order));
                    self.enter(&command.unwrap_or_default(), cx);
                }
                if draft.is_hint {
                    self.take_step(cx, |_, table| {
                        Ok(Draft::hint(table).map_or(Step::Browse, Step::Confirm))
                    });
                }
            }
            Some(Step::Hand(place)) => {
                let card = self
                    .engine()
                    .dealt_game()
                    .and_then(|table| table.player_view().hand.iter().nth(place));
                card.inspect(|&card| self.play_card(card, cx));
            }
            Some(Step::List(_)) => self.cancel(),
            Some(Step::Leave) => self.end_turn(cx),
            None if self.engine().accepts(Verb::Watch) => self.watch_turn(cx),
            None if self.engine().state() == State::ExecuteOrders => {
                let is_over =
                    self.engine().dealt_game().is_some_and(|table| table.war.queue().len() == 0);
                self.enter(if is_over { "endturn" } else { "execorder" }, cx);
            }
            None => {}
        }
    }

    /// Has the computers play a turn, to be followed by the next unless nothing came of it.
    pub(super) fn watch_turn(&mut self, cx: &mut Context) {
        self.enter("endturn", cx);
        self.is_watching = self.is_playing_back() && self.engine().accepts(Verb::Watch);
    }

    pub(super) fn cancel(&mut self) {
        self.on_field(|field, _| {
            field.step.origin().inspect(|&from| field.go_to(from));
            field.step = Step::Browse;
        });
    }

    /// An arrow key, whose meaning depends on the step.
    pub(super) fn steer(&mut self, (right, down): (isize, isize)) {
        let direction = match (right, down) {
            (-1, _) => Direction::Left,
            (1, _) => Direction::Right,
            (_, -1) => Direction::Up,
            _ => Direction::Down,
        };
        self.on_field(|field, table| {
            let shifted = |place: usize, count: usize| {
                place.saturating_add_signed(right + down).min(count.saturating_sub(1))
            };
            let next = match &mut field.step {
                Step::Confirm(draft) => return draft.add(right as i64 - STRIDE * down as i64),
                Step::Hand(place) => {
                    return *place = shifted(*place, table.player_view().hand.len());
                }
                Step::List(place) => {
                    *place = shifted(*place, table.listed().len());
                    table.listed().get(*place).and_then(|order| order.place())
                }
                &mut Step::Aim(aim @ Aim::Advance(from)) => {
                    let (atlas, targets) = (&field.atlas, || aim.targets(table));
                    let onward = atlas.step_among(field.cursor, direction, targets());
                    onward.or_else(|| atlas.step_among(from, direction, targets()))
                }
                Step::Aim(_) => field.atlas.step(field.cursor, direction),
                step @ (Step::Browse | Step::Leave) => {
                    *step = Step::Browse;
                    field.atlas.step(field.cursor, direction)
                }
            };
            next.inspect(|&place| field.go_to(place));
        });
    }

    /// Goes to the next territory that could be chosen: a target, or else one with free armies, or
    /// while there is a pool, one on the front.
    pub(super) fn cycle(&mut self) {
        self.on_field(|field, table| {
            let (outlook, cursor) = (table.player_view(), field.cursor);
            let forecast = outlook.forecast();
            let wants_orders = |&own: &TerritoryId| {
                forecast.armies(own) > 0
                    || forecast.pool > 0 && outlook.targets(own).next().is_some()
            };
            let places: Vec<_> = match field.step {
                Step::Aim(aim) => aim.targets(table).collect(),
                _ => outlook.board.territories_of(outlook.player).filter(wants_orders).collect(),
            };
            let next = places.iter().find(|&&place| place > cursor).or(places.first());
            next.inspect(|&&place| field.go_to(place));
        });
    }

    pub(super) fn amend_draft(&mut self, amend: impl FnOnce(&mut Draft)) {
        if let Some(Field { step: Step::Confirm(draft), .. }) = &mut self.field {
            amend(draft);
        }
    }

    pub(super) fn play_card(&mut self, card: Card, cx: &mut Context) {
        self.take_step(cx, |_, table| Aim::Card(card).begin(table));
    }

    /// Offers the order that the computer would give.
    pub(super) fn hint(&mut self, cx: &mut Context) {
        let none = || "There is nothing more to suggest: end the turn.".to_owned();
        self.take_step(cx, |_, table| Draft::hint(table).map(Step::Confirm).ok_or_else(none));
    }

    /// Lists the hint on offer and all that would follow it.
    pub(super) fn take_all_hints(&mut self, cx: &mut Context) {
        while self.offers_hint() {
            self.choose(cx);
        }
    }

    pub(super) fn offers_hint(&self) -> bool {
        matches!(self.step(), Some(Step::Confirm(draft)) if draft.is_hint)
    }

    /// Moves the lit order to another place in the list.
    pub(super) fn move_order(&mut self, to: usize, cx: &mut Context) {
        let Some(Step::List(from)) = self.step() else { return };
        if from != to && self.engine().dealt_game().is_some_and(|table| to < table.listed().len()) {
            self.enter(&format!("move {} {}", from + 1, to + 1), cx);
            self.on_field(|field, _| field.step = Step::List(to));
        }
    }

    pub(super) fn remove_order(&mut self, place: usize, cx: &mut Context) {
        self.enter(&format!("remove {}", place + 1), cx);
    }

    /// Ends the turn or passes the keyboard, after a warning if armies are left in the pool.
    pub(super) fn end_turn(&mut self, cx: &mut Context) {
        let Some(table) = self.engine().dealt_game() else { return };
        if self.step().is_some_and(|step| step != Step::Leave)
            && table.player_view().forecast().pool > 0
        {
            return self.take_step(cx, |_, _| Ok(Step::Leave));
        }
        let passes = table.next_human().is_some() && self.engine().accepts(Verb::Done);
        self.enter(if passes { "done" } else { "endturn" }, cx);
    }
}
