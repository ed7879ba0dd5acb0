//! What the prompt says of territories, orders and cards.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::order_entry::{Aim, OrderEntry};
use super::pending_order::PendingOrder;
use super::seat_view::SeatView;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Card, Order, PlayerId};
use crate::text::words;
use crate::ui::Theme;

/// A mark and a name in the player's colour.
pub fn badge(theme: &Theme, player: PlayerId, name: &str) -> Span<'static> {
    let look = theme.player(player.index());
    Span::styled(format!("{} {name}", look.mark), Style::new().fg(look.ink).bold())
}

/// Words things from the viewer's side.
pub struct Phrases<'a> {
    pub seat: SeatView<'a>,
    pub theme: Theme,
}

impl Phrases<'_> {
    /// Its name, label, owner and armies, and how the viewer stands in its continent.
    pub fn territory(&self, place: TerritoryId) -> Line<'static> {
        let (own, map) = (self.seat.own, self.seat.board().map());
        let (territory, owner) = (map.territory(place), own.board.owner(place));
        let continent = map.continent(territory.continent());
        let (there, size) = (own.board.armies(place), continent.territories().len());
        let armies = match own.forecast().armies(place) {
            free if own.owns(place) && free != there => format!("{free} free"),
            _ => words::count(there, "army", "armies"),
        };
        let held = size - own.still_lacks(place);
        let share = self.seat.keyboard().map(|_| format!(", you hold {held} of {size}"));
        let continent =
            format!(" · {} {:+}{}", continent.name(), continent.bonus(), share.unwrap_or_default());
        Line::from(vec![
            self.place(place),
            Span::styled(format!(" [{}] ", territory.label()), self.theme.muted),
            format!("{}, {armies}", self.seat.owner_name(owner)).into(),
            Span::styled(continent, self.theme.muted),
        ])
    }

    /// What Enter would do on a territory.
    pub fn advice(&self, place: TerritoryId) -> Line<'static> {
        let (own, theme) = (self.seat.own, self.theme);
        let forecast = own.forecast();
        let text = match OrderEntry::at(place, self.seat) {
            Ok(OrderEntry::Confirming(pending)) => match pending.order.origin() {
                Some(from) => format!(" to attack it from {}.", self.seat.place(from)),
                None => format!(" to deploy here: you have {} to place.", forecast.pool),
            },
            Ok(_) => " to advance from here.".to_owned(),
            Err(_)
                if forecast.pool == 0
                    && own
                        .board
                        .territories_of(own.player)
                        .all(|place| forecast.armies(place) == 0) =>
            {
                return Line::styled("Every army has its orders. End the turn.", theme.good);
            }
            Err(cause) => return Line::styled(cause.to_string(), theme.muted),
        };
        Line::from(vec![Span::styled("Enter", theme.heading), text.into()])
    }

    pub fn order(&self, pending: &PendingOrder) -> Line<'static> {
        let verb = |text: &'static str| Span::styled(text, Style::new().bold());
        Line::from(match pending.order {
            Order::Advance { from, to, .. } if let Some(defenders) = pending.defenders => {
                vec![
                    verb("Attack "),
                    self.place(to),
                    format!(" ({defenders}) from ").into(),
                    self.place(from),
                ]
            }
            Order::Advance { from, to, .. } => {
                vec![verb("Move from "), self.place(from), " to ".into(), self.place(to)]
            }
            Order::Airlift { from, to, .. } => {
                vec![verb("Airlift from "), self.place(from), " to ".into(), self.place(to)]
            }
            Order::Deploy { to, .. } => vec![verb("Deploy on "), self.place(to)],
            Order::Bomb(place) => vec![verb("Bomb "), self.place(place)],
            Order::Blockade(place) => vec![verb("Blockade "), self.place(place)],
            Order::Reinforce(place) => vec![verb("Reinforce "), self.place(place)],
            Order::Pick(place) => vec![verb("Pick "), self.place(place)],
            Order::Seize(place) => vec![verb("Seize "), self.place(place)],
            Order::Negotiate(other) => {
                vec![verb("Make a truce with "), badge(&self.theme, other, self.seat.name(other))]
            }
        })
    }

    fn place(&self, place: TerritoryId) -> Span<'static> {
        let name = self.seat.place(place);
        match self.seat.board().owner(place) {
            Some(owner) => badge(&self.theme, owner, name),
            None => Span::styled(name.to_owned(), Style::new().bold()),
        }
    }
}

pub fn aiming(aim: Aim, pending: &PendingOrder, theme: &Theme) -> Line<'static> {
    match pending.armies() {
        Some(armies) => Line::from(vec![
            format!("With {}. Pick a target, and ", words::count(armies, "army", "armies")).into(),
            Span::styled("Enter", theme.heading),
            " sets the number.".into(),
        ]),
        None => card(aim.card(), theme),
    }
}

pub fn card(card: Option<Card>, theme: &Theme) -> Line<'static> {
    let text = card.map(|card| match card {
        Card::Bomb => "Halves the armies of a territory that you border.",
        Card::Reinforcement => "Deploys 5 extra armies on a territory of yours.",
        Card::Blockade => "Doubles the armies of a territory of yours, and gives it up.",
        Card::Airlift => "Flies armies from one territory of yours to any other.",
        Card::Diplomacy => "No attacks between you and one opponent for the rest of the turn.",
    });
    Line::styled(text.unwrap_or_default(), theme.accent)
}

/// The commands to type next, with what they are for if that fits.
pub fn next_steps<'a>(steps: &'a [(String, &str)], theme: &Theme, room: u16) -> Line<'a> {
    let [full, short] = [true, false].map(|explained| {
        let mut line = Line::from(Span::styled("Next:", theme.muted));
        for (place, (command, purpose)) in steps.iter().enumerate() {
            line.push_span(Span::styled(if place == 0 { " " } else { ", or " }, theme.muted));
            line.push_span(Span::styled(command, theme.heading));
            if explained && !purpose.is_empty() {
                line.push_span(Span::styled(format!(" {purpose}"), theme.muted));
            }
        }
        line
    });
    if full.width() <= room.into() { full } else { short }
}
