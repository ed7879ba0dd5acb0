//! The two lines under the map: what is chosen, what it would do, and what to press.

use std::cell::OnceCell;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::action::{Button, Buttons};
use super::order_entry::OrderEntry;
use super::pending_order::PendingOrder;
use super::phrases::{self, Phrases};
use super::playback::Playback;
use super::seat_view::SeatView;
use crate::games::warzone::engine::{
    GameView, View, join_names, next_steps, percent, word_reason, word_sighting,
};
use crate::games::warzone::machine::State;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::notation::{TableVerb, Verb};
use crate::games::warzone::rules::Fog;
use crate::text::Note;
use crate::ui::{Painter, width};

/// From this width on, the odds come with the defender's pool.
const ROOMY: u16 = 110;

#[derive(Default)]
pub struct PromptBar {
    /// Shown until the next key.
    pub message: Option<Note>,
    /// Cached, as finding an example order scans the whole map.
    next_steps: OnceCell<Vec<(String, &'static str)>>,
}

/// What the prompt is about in one frame.
#[derive(Clone, Copy)]
pub enum Topic<'a> {
    Playback(&'a Playback),
    /// The keyboard is changing hands.
    Handover,
    /// The map has the focus. There is no `entry` while no orders can be given.
    Map {
        cursor: TerritoryId,
        entry: Option<OrderEntry>,
    },
    /// The map does not have the focus, or there is none.
    Console {
        is_focused: bool,
    },
}

impl PromptBar {
    /// To be called whenever the game changes.
    pub fn invalidate(&mut self) {
        self.next_steps.take();
    }

    pub fn draw(
        &self,
        painter: &mut Painter<'_>,
        area: Rect,
        view: View<'_>,
        topic: Topic<'_>,
        buttons: &mut Buttons,
    ) {
        let [upper, lower] = Layout::vertical([Length(1); 2]).areas(area);
        let theme = painter.theme;
        let mut lines = Lines { painter, buttons, upper, lower };
        match (topic, SeatView::of(view)) {
            (Topic::Playback(playback), _) => {
                let Some(game) = view.game() else { return };
                lines.playback(playback, game)
            }
            (Topic::Handover, _) => {
                let Some(game) = view.game() else { return };
                let name = game.owner_name(game.keyboard());
                let text = format!(" {name}, take the keyboard and press Enter. ");
                return lines.banner(&text, Button::Ready);
            }
            (Topic::Map { cursor, entry: Some(entry) }, Some(seat)) => {
                lines.entry(entry, cursor, seat)
            }
            (Topic::Map { cursor, entry: None }, seat) if view.is_at_table() => {
                lines.waiting(view, seat.map(|seat| Phrases { seat, theme }.territory(cursor)))
            }
            (Topic::Console { is_focused: false }, _) if view.is_at_table() => {
                lines.waiting(view, None)
            }
            (Topic::Map { cursor, entry: None }, Some(seat)) => {
                lines.spectator(view.state(), cursor, seat)
            }
            (_, seat) => {
                if matches!(view.state(), State::Start | State::Win) && !view.is_at_table() {
                    lines.banner(" Press Enter for a new game ", Button::NewGame);
                } else if seat.is_some() && self.message.is_none() {
                    let text = "Press Esc or click to play on the map.";
                    lines.painter.line(upper, Span::styled(text, theme.muted));
                }
                if let (Topic::Console { is_focused: false }, State::Win) = (topic, view.state()) {
                    let row = lines.lower;
                    lines.painter.middle(row, Span::styled(" r Rematch ", theme.bar));
                    lines.buttons.add(row, Button::Rematch);
                }
                if let Topic::Console { is_focused: true } = topic {
                    let steps = self.next_steps.get_or_init(|| next_steps(view));
                    lines.painter.line(lower, phrases::next_steps(steps, &theme, lower.width));
                }
            }
        }
        if let Some(message) = &self.message {
            let row = if let Topic::Map { .. } = topic { lines.lower } else { lines.upper };
            lines.painter.fill(row, Style::new());
            lines.painter.line(row, Span::styled(&message.text, theme.tone(message.tone).bold()));
        }
    }
}

/// Fills the two lines. Buttons and odds take their room from the right.
struct Lines<'p, 'a> {
    painter: &'p mut Painter<'a>,
    buttons: &'p mut Buttons,
    /// What is left of each line.
    upper: Rect,
    lower: Rect,
}

impl Lines<'_, '_> {
    fn entry(&mut self, entry: OrderEntry, cursor: TerritoryId, seat: SeatView<'_>) {
        let (theme, own) = (self.painter.theme, seat.own);
        let (phrases, pool) = (Phrases { seat, theme }, own.forecast().pool);
        let finish = match seat.view.is_at_table() {
            true => "e Ready",
            false if seat.passes_keyboard() => "e Done",
            false => "e End turn",
        };
        let (upper, lower) = match entry {
            OrderEntry::Browsing if seat.is_picking() => {
                let is_whole = own.orders.len() >= seat.starts() * seat.players().len();
                let label = match seat.view.is_at_table() {
                    true => finish,
                    false if is_whole => "e Done",
                    false => "e Computer ranks the rest",
                };
                self.button(label, Button::EndTurn, own.orders.len() >= seat.starts());
                (phrases.territory(cursor), phrases.picking_advice(cursor))
            }
            OrderEntry::Browsing => {
                self.button(finish, Button::EndTurn, !seat.has_idle_armies());
                (phrases.territory(cursor), phrases.advice(cursor))
            }
            OrderEntry::Aiming(aim) => match aim.choose(cursor, seat) {
                Ok(OrderEntry::Confirming(pending)) => {
                    self.odds(&pending, seat);
                    (phrases.order(&pending), phrases::aiming(aim, &pending, &theme))
                }
                Ok(_) => (phrases.territory(cursor), phrases::card(aim.card(), &theme)),
                Err(cause) => {
                    (phrases.territory(cursor), Line::styled(cause.to_string(), theme.warning))
                }
            },
            OrderEntry::Confirming(pending) => return self.confirmation(&pending, &phrases),
            OrderEntry::ChoosingCard(place) => {
                let cards = own.hand.iter().enumerate().skip(place.saturating_sub(3)).map(
                    |(index, card)| {
                        Span::styled(
                            format!(" {card} "),
                            if index == place { theme.selected } else { Style::new() },
                        )
                    },
                );
                let upper = [Span::styled("Play a card: ", theme.heading)]
                    .into_iter()
                    .chain(cards)
                    .collect();
                (upper, phrases::card(own.hand.iter().nth(place), &theme))
            }
            OrderEntry::EditingList(place) => {
                let order = seat.listed().get(place).map(|&order| seat.notation().spell(order));
                let upper = format!("Order {}: {}", place + 1, order.unwrap_or_default());
                let lower = match seat.is_picking() {
                    true => "The players take turns to get their best pick that is still free.",
                    false => "Deploys run first; then the players take turns, one order each.",
                };
                (Line::styled(upper, theme.heading), Line::styled(lower, theme.muted))
            }
            OrderEntry::ConfirmingEndTurn => {
                self.button(finish, Button::EndTurn, true);
                let upper = format!("You still have {pool} in your pool.");
                let lower = match seat.own.rules.loses_leftovers {
                    true => "End the turn, and they are lost.",
                    false => "End the turn, and they go to your strongest front.",
                };
                (Line::styled(upper, theme.warning.bold()), Line::from(lower))
            }
        };
        self.write(upper, lower);
    }

    fn confirmation(&mut self, pending: &PendingOrder, phrases: &Phrases<'_>) {
        let theme = self.painter.theme;
        self.button("Enter Confirm", Button::Choose, true);
        self.odds(pending, phrases.seat);
        let mut order = phrases.order(pending);
        let why = pending.hint.map(|reason| {
            let reason = word_reason(phrases.seat.board().map(), reason);
            Span::styled(format!("Why: {reason}."), theme.accent)
        });
        if why.is_some() {
            order.spans.insert(0, Span::styled("Hint: ", theme.heading));
        }
        self.painter.line(self.upper, order);
        let Some(armies) = pending.armies() else {
            let card = || phrases::card(pending.order.card(), &theme);
            return self.painter.line(self.lower, why.map_or_else(card, Line::from));
        };
        let digits = pending.most().to_string().len();
        let number = format!(" {armies:digits$} ");
        let bar = Length((self.lower.width / if why.is_some() { 6 } else { 3 }).min(40));
        let columns = [Length(2), Length(width(&number)), Length(3), bar, Length(1), Fill(1)];
        let [fewer, count, more, bar, _, rest] = Layout::horizontal(columns).areas(self.lower);
        self.painter.line(fewer, Span::styled("‹", theme.heading));
        self.painter.line(count, Span::styled(number, theme.selected));
        self.painter.line(more, Span::styled(" ›", theme.heading));
        self.painter.gauge(bar, armies as usize, pending.most() as usize, theme.accent);
        let source = match pending.extra_deploy() {
            0 => format!("of {}", pending.most()),
            deployed => format!("of {}, deploying {deployed}", pending.most()),
        };
        let source = Span::styled(source + "  ", theme.muted);
        self.painter.line(rest, Line::from_iter([source].into_iter().chain(why)));
        self.buttons.add(fewer, Button::AddArmies(-1));
        self.buttons.add(more, Button::AddArmies(1));
        self.buttons.add(bar, Button::ArmySlider);
    }

    fn odds(&mut self, pending: &PendingOrder, seat: SeatView<'_>) {
        let Some(odds) = pending.odds() else { return };
        let theme = self.painter.theme;
        let owner = pending.order.place().and_then(|place| seat.board().owner(place));
        let pool = owner.map_or(0, |owner| seat.own.pools[owner.index()]);
        let is_a_guess = pending.defenders == Some(0) && Some(pool) > pending.armies();
        let style = match odds.capture() {
            0.75.. if !is_a_guess => theme.good,
            0.4.. => theme.warning,
            _ => theme.error,
        };
        let rest = match (odds.attacker_losses(), odds.defender_losses()) {
            _ if pending.defenders == Some(0) => " if not reinforced".to_owned(),
            (lost, killed) => format!(" · lose {lost:.1}, kill {killed:.1}"),
        };
        let chance = Span::styled(format!(" {} to win", percent(odds.capture())), style.bold());
        let mut line = Line::from(vec![chance, rest.into()]);
        if let Some(owner) =
            owner.filter(|_| self.upper.width >= ROOMY && seat.rules().fog == Fog::None)
        {
            line.push_span(Span::styled(
                format!(" · {} has {pool} to deploy", seat.name(owner)),
                theme.muted,
            ));
        }
        let place = take_right(&mut self.upper, line.width() as u16);
        self.painter.line(place, line);
    }

    /// The map has the focus, but there are no orders to give.
    fn spectator(&mut self, state: State, cursor: TerritoryId, seat: SeatView<'_>) {
        let theme = self.painter.theme;
        let text = if !state.is_in_turn() {
            self.button("Enter New game", Button::NewGame, true);
            self.button("r Rematch", Button::Rematch, false);
            self.button("s Statistics", Button::Statistics, false);
            "The game is over."
        } else if seat.keyboard().is_none() {
            self.button("c Call the game", Button::CallGame, false);
            self.button("f Fast-forward", Button::FastForward, false);
            self.button("Enter Watch", Button::Choose, true);
            "No human is left."
        } else {
            self.button("e Run the rest", Button::EndTurn, false);
            self.button("Enter Run one", Button::Choose, true);
            "The lists are closed."
        };
        self.write(Phrases { seat, theme }.territory(cursor), Line::from(text));
    }

    /// At a table, when there are no orders to give.
    fn waiting(&mut self, view: View<'_>, territory: Option<Line<'_>>) {
        let Some(game) = view.game() else { return };
        if view.accepts(Verb::Table(TableVerb::Reopen)) {
            self.button("e Reopen", Button::EndTurn, false);
        }
        let names = join_names(game.writing().map(|human| game.name(human)));
        let text = match game.writing().count() {
            _ if view.winner().is_some() && view.humans_here().count() == 0 => {
                "The game is over.".to_owned()
            }
            _ if view.winner().is_some() => {
                "The game is over. Enter asks for a rematch.".to_owned()
            }
            0 => "The computers are thinking.".to_owned(),
            count if width(&names) > self.lower.width / 2 => {
                format!("Waiting for {count} of the players.")
            }
            _ => format!("Waiting for {names}."),
        };
        let role = match game.own().map(|own| game.board().standing(own.player).is_out()) {
            _ if view.winner().is_some() => "",
            None => "You are looking on. ",
            Some(true) => "You are out. ",
            Some(false) if game.keyboard().is_none() => "The computer has your seat. ",
            Some(false) => "You are ready. ",
        };
        let role = Span::styled(role, self.painter.theme.heading);
        self.write(territory.unwrap_or_default(), Line::from(vec![role, text.into()]));
    }

    fn playback(&mut self, playback: &Playback, game: GameView<'_>) {
        let (theme, sighting, (shown, all)) =
            (self.painter.theme, playback.sighting(), playback.position());
        let bar = take_right(&mut self.upper, 12);
        self.painter.gauge(bar, shown, all, theme.accent);
        let who = sighting.player().map(|who| phrases::badge(&theme, who, game.name(who)));
        let (action, result) = word_sighting(game, sighting);
        self.write(
            Line::from_iter(who.into_iter().chain([format!("  {action}").into()])),
            Line::from(result.map(|result| format!("→ {result}")).unwrap_or_default()),
        );
    }

    fn banner(&mut self, text: &str, button: Button) {
        self.painter.middle(self.upper, Span::styled(text, self.painter.theme.selected));
        self.buttons.add(self.upper, button);
    }

    /// Takes its room from the right of the lower line.
    fn button(&mut self, label: &str, button: Button, is_default: bool) {
        let theme = self.painter.theme;
        let text = if theme.is_mono() { format!("[{label}]") } else { format!(" {label} ") };
        let place = take_right(&mut self.lower, width(&text));
        self.painter
            .line(place, Span::styled(text, if is_default { theme.selected } else { theme.bar }));
        self.buttons.add(place, button);
    }

    fn write(&mut self, upper: Line<'_>, lower: Line<'_>) {
        self.painter.line(self.upper, upper);
        self.painter.line(self.lower, lower);
    }
}

fn take_right(row: &mut Rect, columns: u16) -> Rect {
    let [rest, taken] = Layout::horizontal([Fill(1), Length(columns)]).spacing(1).areas(*row);
    *row = rest;
    taken
}
