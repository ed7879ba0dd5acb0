//! The layout of the tab, and its score panel.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use super::OwnershipScreen;
use crate::games::ownership::command::{Kind, Setup};
use crate::session::words;
use crate::ui::{Painter, fit};

/// From this width the console stands beside the board instead of under it.
const WIDE: u16 = 140;

pub fn draw(screen: &mut OwnershipScreen, painter: &mut Painter<'_>, area: Rect) {
    let [board, players, console] = if area.width >= WIDE {
        let [board, side] = Layout::horizontal([Fill(1), Length(68)]).areas(area);
        let [players, console] = Layout::vertical([Length(12), Fill(1)]).areas(side);
        [board, players, console]
    } else {
        let [top, console] = Layout::vertical([Fill(3), Fill(2)]).areas(area);
        let [board, players] = Layout::horizontal([Fill(1), Length(26)]).areas(top);
        [board, players, console]
    };

    let game = screen.session.game();
    let Setup { kind, rows, columns } = game.setup;
    let on_board = !screen.console.focused;
    let inside = painter.panel(board, &format!("{rows}x{columns} {}", kind.name()), on_board);
    screen.viewport.draw(painter, inside, game, screen.cursor, on_board);
    draw_players(screen, painter, players);
    let example =
        if kind == Kind::Integers { "uc 1 0 0 42, or help" } else { "uc 1 0 0 x, or help" };
    screen.console.draw(painter, console, "Console", example);
}

fn draw_players(screen: &OwnershipScreen, painter: &mut Painter<'_>, area: Rect) {
    let (theme, game) = (painter.theme, screen.session.game());
    let inside = painter.text_panel(area, "Players", false);
    let cells = game.setup.rows * game.setup.columns;
    let [first, second, cursor] = Layout::vertical([Length(4), Length(4), Fill(1)]).areas(inside);
    for (seat, (count, area)) in game.counts().into_iter().zip([first, second]).enumerate() {
        let [name, amount, share] = Layout::vertical([Length(1); 3]).areas(area);
        let look = theme.player(seat);
        let title = Span::styled(
            format!("{} Player {}", look.mark, seat + 1),
            Style::new().fg(look.ink).bold(),
        );
        let acting = if seat == screen.seat {
            format!("  writes {}", screen.brush(seat))
        } else {
            String::new()
        };
        painter.line(name, vec![title, fit(&acting, name.width.saturating_sub(10)).into()]);
        painter.line(amount, format!("  {}", words::count(count, "cell", "cells")));
        painter.gauge(share, count, cells, look.ink);
    }
    let (row, column) = screen.cursor;
    if game.counts().iter().sum::<usize>() == cells {
        let lead = match game.counts() {
            [first, second] if first == second => "It is shared evenly.".to_owned(),
            [first, second] => format!("Player {} has more.", 1 + u8::from(second > first)),
        };
        painter.paragraph(cursor, &format!("The board is full.\n{lead}"), theme.good.bold());
    } else if let Some((owner, value)) = game.cell(row, column) {
        let owner = owner.map_or("free".to_owned(), |seat| format!("player {}'s", seat + 1));
        painter.paragraph(
            cursor,
            &format!("Cell ({row},{column}) is {owner} and holds {value}"),
            theme.muted,
        );
    }
}
