//! The results of a finished game: who won, and everyone's figures.

use std::cmp::Reverse;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::lettering;
use super::phrases::badge;
use crate::games::warzone::engine::{GameView, View};
use crate::games::warzone::renderer::short_number;
use crate::games::warzone::rules::PlayerSet;
use crate::ui::{Painter, Theme, fit};

const WIDTH: u16 = 76;
const HEADINGS: [&str; 7] = ["land", "peak", "taken", "lost", "killed", "fallen", "cards"];

pub fn draw(painter: &mut Painter<'_>, area: Rect, view: View<'_>) {
    let Some((game, winner)) = view.game().zip(view.winner()) else { return };
    let (theme, needed) = (painter.theme, game.players().len() as u16 + 2);
    // A sliver of the map round the box would only be clutter.
    let height = Some(lettering::ROWS + needed + 3).filter(|height| height + 8 <= area.height);
    let inside = painter.dialog(area, "", WIDTH, height.unwrap_or(area.height));
    let gap = Length((inside.height >= lettering::ROWS + needed + 2).into());
    let foot = Length((inside.height >= lettering::ROWS + needed + 3).into());
    let rows = [Fill(1), gap, Length(1), gap, Length(needed - 1), foot];
    let [word, _, headline, _, figures, _] = Layout::vertical(rows).areas(inside);

    let team = game.rules().teams.team_of(winner);
    let (title, ink) = match view.humans_here().find(|&human| team.contains(human)) {
        _ if game.is_drawn() => ("THE END", theme.muted.fg.unwrap_or_default()),
        Some(human) => ("VICTORY", theme.player(human.index()).ink),
        None if view.humans_here().count() > 0 => ("DEFEAT", theme.error.fg.unwrap_or_default()),
        None => ("THE END", theme.player(winner.index()).ink),
    };
    lettering::draw(painter, word, title, &[ink]);
    painter.middle(headline, verdict(game, team, &theme));
    draw_figures(painter, figures, game, team);
}

/// Who won, and how.
fn verdict(game: GameView<'_>, winners: PlayerSet, theme: &Theme) -> Line<'static> {
    if game.is_drawn() {
        return format!("A draw after the last turn, turn {}", game.turn()).into();
    }
    let mut line = Line::default();
    for (place, player) in winners.iter().enumerate() {
        line.push_span(if place == 0 { "" } else { " + " });
        line.push_span(badge(theme, player, game.name(player)));
    }
    let (turn, ending) = (game.turn(), if winners.iter().count() == 1 { "s" } else { "" });
    line.push_span(if game.is_decided() {
        format!(" win{ending} in turn {turn}")
    } else if game.is_last_turn() {
        format!(" lead{ending} after the last turn, turn {turn}")
    } else {
        format!(" lead{ending} as the game is called in turn {turn}")
    });
    line
}

fn draw_figures(painter: &mut Painter<'_>, area: Rect, game: GameView<'_>, winners: PlayerSet) {
    let theme = painter.theme;
    let cells = |texts: [String; 7]| -> String {
        let cell = |(text, heading): (&String, &str)| format!("{text:>0$}", heading.len() + 1);
        texts.iter().zip(HEADINGS).map(cell).collect()
    };
    let headings = cells(HEADINGS.map(String::from));
    let room = area.width.saturating_sub(headings.len() as u16 + 2);
    painter.line(area, Line::styled(headings, theme.muted).right_aligned());

    let land = |player| game.board().standing(player).territories as u64;
    let mut players = game.turn_order().to_vec();
    players.sort_by_key(|&player| {
        Reverse((winners.contains(player), land(player), game.tally(player).out_in))
    });
    for (row, player) in area.rows().skip(1).zip(players) {
        let (tally, seat) = (game.tally(player), &game.players()[player]);
        let fate = tally.out_in.map(|turn| format!(", out turn {turn}")).unwrap_or_default();
        let name = badge(&theme, player, &fit(&seat.name, room));
        let role = format!(" {}{fate}", seat.control.name());
        let role = fit(&role, (room + 2).saturating_sub(name.width() as u16));
        painter.line(row, vec![name, Span::styled(role, theme.muted)]);
        let figures = [
            land(player),
            tally.peak,
            tally.taken,
            tally.lost,
            tally.killed,
            tally.fallen,
            tally.cards,
        ];
        let texts = figures
            .map(|figure| if figure < 10_000 { figure.to_string() } else { short_number(figure) });
        painter.line(row, Line::from(cells(texts)).right_aligned());
    }
}
