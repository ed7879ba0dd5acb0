//! The players, and the hand and orders of the one at the keyboard.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::territories::short;
use crate::games::warzone::engine::{Engine, Table, hand};
use crate::games::warzone::rules::PlayerId;
use crate::games::warzone::seats::{Control, Seat};
use crate::ui::{Painter, Scroll, fit, wrap};

const HEADINGS: &str = "land army gain card";

/// The rows that [`draw_players`] needs.
pub fn players_height(engine: &Engine) -> u16 {
    engine.players_in_order().len() as u16 + u16::from(engine.table().is_some())
}

pub fn draw_players(painter: &mut Painter<'_>, area: Rect, engine: &Engine) {
    let (Some(seats), theme) = (engine.seats(), painter.theme) else { return };
    let mut rows = area.rows();
    if engine.table().is_some()
        && area.height >= players_height(engine)
        && let Some(row) = rows.next()
    {
        painter.line(row, Line::styled(HEADINGS, theme.muted).right_aligned());
    }
    for (row, player) in rows.zip(engine.players_in_order()) {
        let (Seat { name, control }, look) = (&seats[player], theme.player(player.index()));
        let figures = engine.table().map(|table| figures(table, player)).unwrap_or_default();
        let room = row.width.saturating_sub(figures.len() as u16 + 3);
        let role = match control {
            _ if engine.winner() == Some(player) => "wins",
            Control::Human if engine.table().and_then(Table::keyboard) == Some(player) => "you",
            _ => control.name(),
        };
        let mut line = Line::from(Span::styled(
            format!("{} {}", look.mark, fit(name, room)),
            Style::new().fg(look.ink).bold(),
        ));
        if line.width() + role.len() <= usize::from(room) + 1 {
            line.push_span(Span::styled(format!(" {role}"), theme.muted));
        }
        painter.line(row, line);
        painter.line(row, Line::from(figures).right_aligned());
    }
}

fn figures(table: &Table, player: PlayerId) -> String {
    let standing = table.war.board().standing(player);
    if standing.is_out() {
        return format!("{:>4}{:15}", "out", "");
    }
    let [land, armies, income] =
        [standing.territories as u64, standing.armies, standing.income()].map(short);
    format!("{land:>4}{armies:>5}{income:>5}{:>5}", table.cards_seen(player))
}

/// The pool and the hand, and under them the order list. `follow` scrolls to its end.
pub fn draw_orders(
    painter: &mut Painter<'_>,
    area: Rect,
    table: &Table,
    scroll: &mut Scroll,
    follow: bool,
) {
    let (theme, outlook) = (painter.theme, table.war.outlook(table.viewer()));
    let cards = format!("Cards: {}", hand(outlook.hand));
    let card_rows = (wrap(&cards, area.width).len() as u16).min(area.height.div_ceil(2));
    let [top, list] =
        Layout::vertical([Constraint::Length(card_rows), Constraint::Fill(1)]).areas(area);
    painter.paragraph(top, &cards, theme.accent);

    let (orders, notation) = (table.listed(), table.notation());
    if orders.is_empty() {
        painter.line(list, Span::styled("No orders listed.", theme.muted));
    }
    let window = scroll.window(list, orders.len(), orders.len().checked_sub(1).filter(|_| follow));
    let lines = window.map(|place| {
        let (order, number) = (orders[place], format!("{} ", place + 1));
        let room = list.width.saturating_sub(number.len() as u16);
        let full = Some(notation.spell(order)).filter(|full| fit(full, room) == full.as_str());
        let text = full.unwrap_or_else(|| notation.abbreviate(order));
        let valid = table.war.check(outlook.player, order).is_ok();
        let style = if valid { Style::new() } else { theme.warning };
        Line::from(vec![Span::styled(number, theme.muted), Span::styled(text, style)])
    });
    painter.lines(list, lines);
    scroll.draw_bar(painter);
}
