//! Draws the tab: the board in the middle, the players on its left and the moves on its right.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::super::analysis::MoveEvaluation;
use super::super::rules::{GridSize, MAX_COLUMNS};
use super::super::setup::{Colour, Player};
use super::super::view::{self, BoardView, Disc, Emphasis};
use super::super::{game, reasons};
use super::{ConnectScreen, evaluations};
use crate::controller::{PlayError, TurnScreen};
use crate::review::Reviewable;
use crate::ui::{Painter, Theme, centred, fit, width, wrap};

const NARROWEST_PANEL: u16 = 18;
const NARROWEST_LONE_PANEL: u16 = 15;
const WIDEST_PANEL: u16 = 28;
const CARD_HEIGHT: u16 = 4;
/// The height of three players and the count of draws.
const LOWEST_PANELS: u16 = 3 * CARD_HEIGHT + 1;
/// The least room that holds a board with both panels beside it.
const WIDE: u16 = 43 + 2 * NARROWEST_PANEL;

/// Where the panels go.
#[derive(Clone, Copy)]
enum PanelLayout {
    BothSides,
    /// For a board that would be cramped between two panels. The moves are left out.
    OneSide,
    Footer,
}

fn lay_out(area: Rect, size: GridSize) -> Option<(PanelLayout, BoardView)> {
    let fit = |layout, room| Some((layout, BoardView::fit(room, size, true)?));
    if area.width < WIDE {
        return fit(PanelLayout::Footer, Rect { height: area.height - 2, ..area });
    }
    let between = fit(PanelLayout::BothSides, area.inner(Margin::new(NARROWEST_PANEL, 0)))?;
    let beside = [WIDEST_PANEL, NARROWEST_LONE_PANEL]
        .into_iter()
        .filter_map(|panel| fit(PanelLayout::OneSide, Rect { width: area.width - panel, ..area }))
        .find(|(_, view)| !view.is_cramped());
    Some(beside.filter(|_| between.1.is_cramped()).unwrap_or(between))
}

pub fn draw(screen: &mut ConnectScreen, painter: &mut Painter<'_>, area: Rect) {
    let Some((layout, board_view)) = lay_out(area, screen.game().size()) else { return };
    screen.board.view = board_view;
    let aiming = screen.awaits_move().then_some(screen.board.cursor);
    board_view.draw(painter, &discs(screen, painter), aiming);
    if shows_analysis(screen) {
        evaluations::draw(screen, painter);
    } else if screen.game().is_over() {
        draw_result(screen, painter);
    }

    let frame = board_view.frame;
    match layout {
        PanelLayout::BothSides => {
            let gap = if frame.x - area.x > WIDEST_PANEL { 3 } else { 1 };
            let width = (frame.x - area.x - gap).min(WIDEST_PANEL);
            // A low board leaves the panels the rest of the window.
            let frame =
                Rect { height: frame.height.max(LOWEST_PANELS), ..frame }.intersection(area);
            draw_players(screen, painter, Rect { x: frame.x - gap - width, width, ..frame });
            let rest =
                draw_status(screen, painter, Rect { x: frame.right() + gap, width, ..frame });
            draw_moves(&screen.game(), painter, rest);
        }
        PanelLayout::OneSide => {
            let room = area.right() - frame.right();
            let gap = u16::from(room > NARROWEST_LONE_PANEL);
            let side =
                Rect { x: frame.right() + gap, width: (room - gap).min(WIDEST_PANEL), ..frame };
            let rest = draw_status(screen, painter, side);
            // At the foot, where a status that changes its height does not move them.
            let cards = CARD_HEIGHT * screen.game().setup.rules.players() as u16;
            let height = (cards + 1).min(rest.height);
            draw_players(screen, painter, Rect { y: rest.bottom() - height, height, ..rest });
        }
        PanelLayout::Footer => {
            draw_footer(screen, painter, Rect { y: frame.bottom(), height: 2, ..area });
        }
    }
}

/// The analysis takes the place of the waiting disc. It is not shown for a computer's brief turn.
fn shows_analysis(screen: &ConnectScreen) -> bool {
    let is_watched = screen.game().setup.humans() == 0 && !screen.game().is_over();
    screen.controller.is_analysing() && (screen.awaits_move() || is_watched)
}

fn discs(screen: &ConnectScreen, painter: &Painter<'_>) -> Vec<Disc> {
    let game = screen.game();
    let mut discs = view::discs(&game);
    if let Some((fall, (column, row))) = screen.board.falling.as_ref().zip(game.last_cell()) {
        for disc in &mut discs {
            disc.emphasis = Emphasis::Plain;
            if (disc.column, disc.height) == (column, row as f32) {
                disc.height = fall.height(painter.now);
            }
        }
    } else if screen.awaits_move() {
        discs.extend(planned(screen));
        if let Some(hint) = screen.controller.hint().filter(|_| shown_line(screen).is_empty()) {
            view::show_reason(&mut discs, &reasons::in_favour(&game, hint));
        }
        if !shows_analysis(screen) {
            let (colour, height) = (game.colour_to_move(), game.size().rows() as f32);
            discs.push(Disc {
                colour,
                column: screen.board.cursor,
                height,
                emphasis: Emphasis::Plain,
            });
        }
    }
    discs
}

/// Where the chosen move would land, and what would follow if the analysis has seen the end.
fn planned(screen: &ConnectScreen) -> Vec<Disc> {
    let (game, hint) = (screen.game(), screen.controller.hint());
    let mut heights: [usize; MAX_COLUMNS] = std::array::from_fn(|column| game.height(column));
    let mut plan = |ahead: usize, column: usize, sign| {
        let (colour, row) = (game.setup.colour(game.board.to_move() + ahead), heights[column]);
        heights[column] += 1;
        let emphasis = Emphasis::Planned(sign);
        (row < game.size().rows()).then_some(Disc { colour, column, height: row as f32, emphasis })
    };
    match shown_line(screen) {
        [] => {
            let aim = Some(screen.board.cursor).filter(|&cursor| hint != Some(cursor));
            let marks = [(hint, Some('★')), (aim, None)].into_iter();
            marks.filter_map(|(column, sign)| plan(0, column?, sign)).collect()
        }
        line => {
            let steps = line.iter().zip('1'..).enumerate();
            steps.filter_map(|(ahead, (&column, sign))| plan(ahead, column, Some(sign))).collect()
        }
    }
}

fn shown_line(screen: &ConnectScreen) -> &[usize] {
    if shows_analysis(screen) {
        &screen.controller.analysis()[screen.board.cursor].line
    } else {
        &[]
    }
}

fn draw_players(screen: &ConnectScreen, painter: &mut Painter<'_>, area: Rect) {
    let (theme, game) = (painter.theme, screen.game());
    let mut rows =
        (0..).map(|index| Rect { y: area.y + CARD_HEIGHT * index, height: CARD_HEIGHT, ..area });
    for (colour, card) in game.setup.colours().zip(rows.by_ref()) {
        let active = game.winner().or((!game.is_over()).then(|| game.colour_to_move()));
        let inside = painter.text_panel(card.intersection(area), "", active == Some(colour));
        let gap = if area.width > NARROWEST_LONE_PANEL { " " } else { "" };
        let name = Span::styled(format!("{gap}{colour}"), Style::new().bold());
        let player = person(screen, colour).unwrap_or(game.setup.player(colour).name().to_owned());
        let player = Span::styled(
            format!("    {}", fit(&player, inside.width.saturating_sub(4))),
            theme.muted,
        );
        painter.lines(inside, [vec![view::badge(colour, &theme), name].into(), player.into()]);
        if !screen.is_at_table() {
            painter.line(inside, count(screen.score.wins(colour)));
        } else if is_you(screen, colour) {
            painter.line(inside, Line::from(Span::styled("you", theme.accent)).right_aligned());
        } else if is_away(screen, colour) {
            let second = Rect { y: inside.y + 1, ..inside }.intersection(inside);
            painter.line(second, Line::from(Span::styled(" away", theme.warning)).right_aligned());
        }
    }
    if let Some(rest) = rows.next().filter(|_| !screen.is_at_table()) {
        let row = rest.intersection(area).inner(Margin::new(2, 0));
        painter.line(row, Span::styled("    draws", theme.muted));
        painter.line(row, count(screen.score.draws()));
    }
}

/// The name of the person who plays `colour` at a table.
fn person(screen: &ConnectScreen, colour: Colour) -> Option<String> {
    screen.controller.roster()?.name(screen.game().setup.seat(colour))
}

fn is_away(screen: &ConnectScreen, colour: Colour) -> bool {
    screen
        .controller
        .roster()
        .is_some_and(|roster| roster.is_away(screen.game().setup.seat(colour)))
}

/// Whether `colour` is that of the one person at this keyboard.
fn is_you(screen: &ConnectScreen, colour: Colour) -> bool {
    let setup = screen.game().setup;
    match screen.is_at_table() {
        true => screen.controller.own_seat() == Some(setup.seat(colour)),
        false => setup.humans() == 1 && setup.player(colour) == Player::Human,
    }
}

fn count(number: u32) -> Line<'static> {
    Line::from(Span::styled(number.to_string(), Style::new().bold())).right_aligned()
}

/// Whose turn it is or how it ended, with the colour that this is about.
fn headline(screen: &ConnectScreen) -> (Option<Colour>, String) {
    let game = screen.game();
    let is_you = |colour| is_you(screen, colour);
    let mover = game.colour_to_move();
    if let (None, Some(loser)) = (game.winner(), game.resigned) {
        return (None, format!("{loser} resigned"));
    }
    match game.winner() {
        Some(winner) if is_you(winner) => (Some(winner), "You win!".to_owned()),
        Some(winner) => (Some(winner), format!("{winner} wins")),
        None if game.is_over() => (None, "A draw".to_owned()),
        None if is_you(mover) => (Some(mover), "Your move".to_owned()),
        None if screen.awaits_move() => (Some(mover), format!("{mover} to move")),
        None if is_away(screen, mover) => (Some(mover), format!("{mover} is away")),
        None => (Some(mover), format!("{mover} thinks")),
    }
}

/// The headline for a panel, which leaves the result to the banner. The notice of a resignation
/// covers that.
fn status(screen: &ConnectScreen) -> (Option<Colour>, String) {
    let is_played_out = screen.game().is_over() && screen.game().resigned.is_none();
    if is_played_out { (None, "Game over".to_owned()) } else { headline(screen) }
}

fn headline_style(colour: Option<Colour>, theme: &Theme) -> Style {
    colour.filter(|_| !theme.is_mono()).map_or(theme.selected, |colour| view::chip(colour, theme))
}

/// A banner where the next disc would have waited.
fn draw_result(screen: &ConnectScreen, painter: &mut Painter<'_>) {
    let ((colour, text), header) = (headline(screen), screen.board.view.header);
    let columns = (header.width * 4 / 7).max(width(&text) + 2);
    let banner = centred(header, columns, if header.height > 4 { 3 } else { 1 });
    painter.fill(banner, headline_style(colour, &painter.theme));
    painter.middle(banner, Span::styled(text, Style::new().bold()));
}

fn refusal_sentence(refusal: &PlayError<game::PlayError>) -> String {
    let PlayError::Refused(cause) = refusal else { return "Wait for your turn.".to_owned() };
    let mut sentence = format!("{cause}.");
    if let Some(first) = sentence.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    sentence
}

/// The most useful thing to say under the headline.
fn remark(screen: &ConnectScreen, theme: &Theme) -> (String, Style) {
    let (game, controller) = (screen.game(), &screen.controller);
    let evaluation =
        controller.analysis()[screen.board.cursor].evaluation.filter(|_| shows_analysis(screen));
    let hint =
        controller.hint().filter(|&hint| evaluation.is_none() || hint == screen.board.cursor);
    if let Some(refusal) = &screen.refusal {
        (refusal_sentence(refusal), theme.error)
    } else if game.is_over() {
        let review = if game.refusal().is_none() { "\nw reviews it." } else { "" };
        let again =
            if screen.is_at_table() { "Enter asks for a rematch" } else { "Enter plays again" };
        (format!("{again}.{review}"), theme.muted)
    } else if let Some(column) = hint {
        (reasons::in_favour(&game, column).sentence, theme.good)
    } else if controller.is_seeking_hint() {
        ("Looking for a hint…".to_owned(), theme.muted)
    } else if let Some(evaluation) = evaluation.filter(|_| screen.awaits_move()) {
        let verb = if matches!(evaluation, MoveEvaluation::Unclear(_)) { " scores" } else { "" };
        let how = if shown_line(screen).len() > 1 { ", as numbered" } else { "" };
        (
            format!("Column {}{verb} {evaluation}{how}.", screen.board.cursor + 1),
            evaluations::style(evaluation, theme),
        )
    } else if game.moves.len() < game.setup.rules.players() && screen.awaits_move() {
        (format!("Press 1 to {}, or click a column.", game.size().columns().min(9)), theme.muted)
    } else {
        (String::new(), theme.muted)
    }
}

/// Returns the room that is left below.
fn draw_status(screen: &ConnectScreen, painter: &mut Painter<'_>, area: Rect) -> Rect {
    let (theme, game) = (painter.theme, screen.game());
    let (remark, style) = remark(screen, &theme);
    let mut rows = wrap(&remark, area.width.saturating_sub(4));
    rows.retain(|row| !row.is_empty());
    let top = Rect { height: (3 + rows.len() as u16).min(area.height), ..area };
    let inside = painter.panel(top, &format!("{} in a row", game.setup.rules.length()), false);
    let (colour, text) = status(screen);
    let banner = Rect { height: 1, ..inside };
    painter.fill(banner, headline_style(colour, &theme));
    painter.middle(banner, Span::styled(text, Style::new().bold()));
    let rows = rows.into_iter().map(|row| Span::styled(row, style).into());
    painter.lines(inside.inner(Margin::new(1, 0)), [Line::default()].into_iter().chain(rows));
    Rect { y: top.bottom(), ..area }.intersection(area)
}

/// At the foot of `area`, where a status that changes its height does not move it.
fn draw_moves(game: &game::ConnectGame, painter: &mut Painter<'_>, area: Rect) {
    let (theme, players) = (painter.theme, game.setup.rules.players());
    let width = if game.size().is_wide() { 3 } else { 1 };
    // Whole rounds on each row, so that a player's moves line up.
    let per_row = (usize::from(area.width.saturating_sub(4)) / width / players * players).max(1);
    let height = (game.moves.len().div_ceil(per_row) as u16 + 2).min(area.height);
    if height < 3 {
        return;
    }
    let inside =
        painter.text_panel(Rect { y: area.bottom() - height, height, ..area }, "Moves", false);
    let numbers = Vec::from_iter(game.moves.iter().enumerate().map(|(index, column)| {
        let style = view::ink(game.setup.colour(index), &theme);
        Span::styled(format!("{:>width$}", column + 1), style)
    }));
    let rows = numbers.chunks(per_row);
    let scrolled = rows.len().saturating_sub(inside.height.into());
    painter.lines(inside, rows.skip(scrolled).map(|row| Line::from(row.to_vec())));
}

/// The panels in two lines, for a narrow window.
fn draw_footer(screen: &ConnectScreen, painter: &mut Painter<'_>, area: Rect) {
    let (theme, setup) = (painter.theme, screen.game().setup);
    let (colour, text) = status(screen);
    let mut first = vec![Span::styled(format!(" {text} "), headline_style(colour, &theme))];
    for colour in setup.colours().filter(|_| !screen.is_at_table()) {
        let wins = format!(" {}", screen.score.wins(colour));
        first.extend(["  ".into(), view::badge(colour, &theme), wins.into()]);
    }
    let (remark, style) = match remark(screen, &theme) {
        (nothing, style) if nothing.is_empty() => {
            (format!("{} in a row", setup.rules.length()), style)
        }
        (remark, style) => (remark.replace('\n', " "), style),
    };
    painter.lines(area, [first.into(), Span::styled(remark, style).into()].map(Line::centered));
}
