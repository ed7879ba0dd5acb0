//! What the prompt says of territories, orders and cards.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::order_entry::{Aim, OrderEntry};
use super::pending_order::PendingOrder;
use super::seat_view::SeatView;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Card, Order, PlayerId, Sight};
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
        let territory = map.territory(place);
        let continent = map.continent(territory.continent());
        let size = continent.territories().len();
        let share = match self.seat.keyboard() {
            _ if self.seat.is_picking() => {
                format!(" for {}", words::count(size, "territory", "territories"))
            }
            Some(_) => format!(", you hold {} of {size}", size - own.still_lacks(place)),
            None => String::new(),
        };
        let continent = format!(" · {} {:+}{share}", continent.name(), continent.bonus());
        Line::from(vec![
            self.place(place),
            Span::styled(format!(" [{}] ", territory.label()), self.theme.muted),
            self.occupant(place).into(),
            Span::styled(continent, self.theme.muted),
        ])
    }

    /// Who holds a territory and with how many, as far as the viewer knows.
    fn occupant(&self, place: TerritoryId) -> String {
        let (seat, own) = (self.seat, self.seat.own);
        let owner = own.board.owner(place).map_or("neutral", |owner| seat.name(owner));
        let there = own.board.armies(place);
        let armies = words::count(there, "army", "armies");
        match (seat.sight(place), seat.last_seen(place)) {
            _ if seat.offers().contains(&place) => "on offer".to_owned(),
            _ if seat.is_picking() => format!("{owner}, {armies}"),
            (Sight::Full, _) => match own.forecast() {
                forecast if own.owns(place) && forecast.armies(place) != there => {
                    format!("{owner}, {} free", forecast.movable(place))
                }
                _ => format!("{owner}, {armies}"),
            },
            (Sight::Owner, _) => format!("{owner}, armies hidden"),
            (Sight::Hidden, Some(turn)) => format!("{owner}, {there} in turn {turn}"),
            (Sight::Hidden, None) => "in the fog".to_owned(),
        }
    }

    /// What Enter would do on a territory while the starts are ranked.
    pub fn picking_advice(&self, place: TerritoryId) -> Line<'static> {
        let (seat, theme) = (self.seat, self.theme);
        let text = match seat.rank_of(place) {
            Some(index) => format!(" drops pick {}.", index + 1),
            None if seat.offers().contains(&place) => {
                format!(
                    " makes it pick {}. Each player gets {}.",
                    seat.own.orders.len() + 1,
                    seat.starts()
                )
            }
            None => return Line::styled("Not on offer.", theme.muted),
        };
        Line::from(vec![Span::styled("Enter", theme.heading), text.into()])
    }

    /// What Enter would do on a territory.
    pub fn advice(&self, place: TerritoryId) -> Line<'static> {
        let (own, theme) = (self.seat.own, self.theme);
        let forecast = own.forecast();
        let text = match OrderEntry::at(place, self.seat) {
            Ok(OrderEntry::Confirming(pending)) => match pending.order.origin() {
                Some(from) if pending.defenders.is_none() => {
                    format!(" to hand over armies from {}.", self.seat.place(from))
                }
                Some(from) if own.orders.iter().any(|order| order.place() == Some(place)) => {
                    format!(" to attack it again, from {}.", self.seat.place(from))
                }
                Some(from) => format!(" to attack it from {}.", self.seat.place(from)),
                None => format!(" to deploy here: you have {} to place.", forecast.pool),
            },
            Ok(_) => " to advance from here.".to_owned(),
            Err(_)
                if forecast.pool == 0
                    && own
                        .board
                        .territories_of(own.player)
                        .all(|place| forecast.movable(place) == 0) =>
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
            Order::Advance { from, to, .. } => match pending.defenders {
                Some(defenders) => vec![
                    verb("Attack "),
                    self.place(to),
                    format!(" ({defenders}) from ").into(),
                    self.place(from),
                ],
                None => {
                    let verb =
                        verb(if self.seat.own.owns(to) { "Move from " } else { "Hand over from " });
                    vec![verb, self.place(from), " to ".into(), self.place(to)]
                }
            },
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
        Card::Airlift => "Flies armies from a territory of yours to any other of your side.",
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
