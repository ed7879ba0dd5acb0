//! The hand and the order list of the player at the keyboard.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::action::{Button, Buttons};
use super::order_entry::{Aim, OrderEntry};
use super::seat_view::SeatView;
use crate::games::warzone::rules::{Amount, Card, Order};
use crate::ui::{Painter, Scroll, fit, width};

/// With less room for an order than this, all are worded tersely, so that they look alike.
const ROOMY: u16 = 22;
const HAND: &str = "Cards: ";

#[derive(Default)]
pub struct OrderList {
    pub scroll: Scroll,
}

impl OrderList {
    /// Draws the frame with `why` in it. The scroll position goes too, as it tells of the list.
    pub fn draw_hidden(&mut self, painter: &mut Painter<'_>, area: Rect, why: &str) {
        self.scroll = Scroll::default();
        let inside = painter.text_panel(area, "Orders", false);
        painter.middle(inside, Span::styled(why, painter.theme.muted));
    }

    pub fn draw(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        seat: SeatView<'_>,
        entry: Option<OrderEntry>,
        buttons: &mut Buttons,
    ) {
        let (theme, orders) = (painter.theme, seat.listed());
        let title = match seat.own.forecast().pool {
            _ if seat.is_picking() => "Picks".to_owned(),
            0 => "Orders".to_owned(),
            pool => format!("Orders · pool {pool}"),
        };
        let inside = painter.text_panel(area, &title, entry.is_some_and(OrderEntry::is_in_sidebar));
        let hand = draw_hand(painter, inside, seat, entry, buttons);
        let gap = u16::from(hand > 0 && inside.height > hand + 6);
        let [_, list] = Layout::vertical([Length(hand + gap), Fill(1)]).areas(inside);

        let selected =
            if let Some(OrderEntry::EditingList(place)) = entry { Some(place) } else { None };
        let newest = orders.len().checked_sub(1).filter(|_| orders.len() != self.scroll.total());
        let digits = orders.len().to_string().len();
        let lines = self.scroll.window(list, orders.len(), selected.or(newest)).map(|place| {
            let (order, number) = (orders[place], format!("{:digits$} ", place + 1));
            let text = spell_within(order, seat, list.width.saturating_sub(number.len() as u16));
            match seat.own.check(order) {
                _ if selected == Some(place) => Line::styled(number + &text, theme.selected),
                Ok(()) => Line::from(vec![Span::styled(number, theme.muted), text.into()]),
                Err(_) => Line::styled(number + &text, theme.warning),
            }
        });
        painter.lines(list, lines);
        if orders.is_empty() {
            let text = if seat.is_picking() { "The best first." } else { "No orders yet." };
            painter.line(list, Span::styled(text, theme.muted));
        }
        self.scroll.draw_bar(painter);
    }
}

/// The cards side by side, in as many rows as it takes. Returns how many that is.
fn draw_hand(
    painter: &mut Painter<'_>,
    area: Rect,
    seat: SeatView<'_>,
    entry: Option<OrderEntry>,
    buttons: &mut Buttons,
) -> u16 {
    let (theme, hand) = (painter.theme, seat.own.hand);
    let selected = match entry {
        Some(OrderEntry::ChoosingCard(place)) => hand.iter().nth(place),
        Some(OrderEntry::Aiming(Aim::Card(card))) => Some(card),
        _ => None,
    };
    let (mut x, mut rows) = (width(HAND), u16::from(!hand.is_empty()));
    painter.line(Rect { height: rows, ..area }.intersection(area), Span::styled(HAND, theme.muted));
    for card in Card::ALL.into_iter().filter(|&card| hand.count(card) > 0) {
        let text = match hand.count(card) {
            1 => card.to_string(),
            count => format!("{card}×{count}"),
        };
        if x + width(&text) > area.width {
            x = 0;
            rows += 1;
        }
        let place = Rect::new(area.x + x, area.y + rows - 1, width(&text), 1).intersection(area);
        x += width(&text) + 1;
        let style = if selected == Some(card) {
            theme.selected
        } else {
            Style::new().patch(theme.heading).underlined()
        };
        painter.line(place, Span::styled(text, style));
        buttons.add(place, Button::Card(card));
    }
    rows
}

/// The fullest wording that fits.
fn spell_within(order: Order, seat: SeatView<'_>, room: u16) -> String {
    let (notation, map) = (seat.notation(), seat.board().map());
    let terse = match order {
        Order::Advance { armies, from, to } | Order::Airlift { armies, from, to } => {
            let armies = if let Amount::UpTo(armies) = armies {
                armies.to_string()
            } else {
                "all".to_owned()
            };
            let way = if order.card().is_some() { "air" } else { "→" };
            format!("{} {way} {} {armies}", map.territory(from).label(), map.territory(to).label())
        }
        Order::Pick(offer) => return fit(seat.place(offer), room).into_owned(),
        _ => notation.abbreviate(order),
    };
    let fitting = [notation.spell(order), notation.abbreviate(order)]
        .into_iter()
        .find(|text| room >= ROOMY && width(text) <= room);
    fitting.unwrap_or_else(|| fit(&terse, room).into_owned())
}
