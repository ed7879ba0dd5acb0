//! The panel with each player's share of the board, and what is under the cursor.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use super::cursor::Cursor;
use crate::games::ownership::rules::{OwnershipGame, Player};
use crate::text::words;
use crate::ui::{Painter, fit};

pub fn draw(painter: &mut Painter<'_>, area: Rect, game: &OwnershipGame, cursor: Cursor) {
    let theme = painter.theme;
    let inside = painter.text_panel(area, "Players", false);
    let cells = game.setup().rows() * game.setup().columns();
    let counts = game.board().counts();
    let [first, second, status] = Layout::vertical([Length(4), Length(4), Fill(1)]).areas(inside);
    for (player, area) in Player::BOTH.into_iter().zip([first, second]) {
        let [name, amount, share] = Layout::vertical([Length(1); 3]).areas(area);
        let look = theme.player(player.seat());
        let count = counts[player.seat()];
        let title = format!("{} Player {player}", look.mark);
        let title = Span::styled(title, Style::new().fg(look.ink).bold());
        let acting = if player == cursor.player {
            format!("  writes {}", cursor.claim_value(game))
        } else {
            String::new()
        };
        painter.line(name, vec![title, fit(&acting, name.width.saturating_sub(10)).into()]);
        painter.line(amount, format!("  {}", words::count(count, "cell", "cells")));
        painter.gauge(share, count, cells, look.ink);
    }
    let (row, column) = cursor.cell;
    if counts.iter().sum::<usize>() == cells {
        let lead = match counts {
            [first, second] if first == second => "It is shared evenly.".to_owned(),
            [first, second] => format!("Player {} has more.", 1 + u8::from(second > first)),
        };
        painter.paragraph(status, &format!("The board is full.\n{lead}"), theme.good.bold());
    } else if let Ok((owner, value)) = game.board().get(row, column) {
        let owner = owner.map_or("free".to_owned(), |player| format!("player {player}'s"));
        let text = format!("Cell ({row},{column}) is {owner} and holds {value}");
        painter.paragraph(status, &text, theme.muted);
    }
}
