//! Where everything goes, in the tab and in a replay.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::territories::TerritoryList;
use super::{WarzoneScreen, diagram, sidebar};
use crate::app::View;
use crate::games::warzone::engine::{Engine, Event, Table};
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Executed, Order};
use crate::ui::Painter;

const DIAGRAM_PANEL: (u16, u16) = (diagram::SIZE.width + 4, diagram::SIZE.height + 2);
const SIDEBAR: u16 = 34;
const WIDE_SIDEBAR: u16 = 44;

pub fn draw(screen: &mut WarzoneScreen, painter: &mut Painter<'_>, area: Rect) {
    let [body, next] = Layout::vertical([Fill(1), Length(1)]).areas(area);
    let is_large = body.width >= 120 && body.height >= 2 * DIAGRAM_PANEL.1 - 4;
    if is_large {
        draw_large(screen, painter, body);
    } else if screen.engine().table().is_some() {
        draw_compact(screen, painter, body);
    } else {
        draw_setup(screen, painter, body);
    }
    draw_next_steps(screen, painter, next.inner(Margin::new(2, 0)));
    screen.follow = false;
}

/// The diagram in full, over the players and the orders.
fn draw_large(screen: &mut WarzoneScreen, painter: &mut Painter<'_>, area: Rect) {
    let [main, side] = Layout::horizontal([Fill(1), Length(WIDE_SIDEBAR)]).areas(area);
    let has_players = sidebar::players_height(screen.engine()) > 0;
    let states = if has_players { Length(DIAGRAM_PANEL.1) } else { Length(side.height) };
    let [sidebar, states] = Layout::vertical([Fill(1), states]).areas(side);
    let has_map = u16::from(screen.engine().map().is_some());
    let [board, console] =
        Layout::vertical([Length(has_map * main.height * 3 / 5), Fill(1)]).areas(main);
    draw_states(screen.engine(), painter, states);
    draw_sidebar(screen, painter, sidebar);
    draw_territories(screen, painter, board);
    draw_console(screen, painter, console);
}

/// The diagram as one line, to leave room for the game.
fn draw_compact(screen: &mut WarzoneScreen, painter: &mut Painter<'_>, area: Rect) {
    let wanted = (sidebar::players_height(screen.engine()) + 6).max(area.height / 2 + 1);
    let top = Length(wanted.min(area.height.saturating_sub(6)));
    let [states, top, console] = Layout::vertical([Length(1), top, Fill(1)]).areas(area);
    let side = if area.width >= 110 { WIDE_SIDEBAR } else { SIDEBAR };
    let [board, sidebar] = Layout::horizontal([Fill(1), Length(side)]).areas(top);
    diagram::draw_line(painter, states, screen.engine().state());
    draw_sidebar(screen, painter, sidebar);
    draw_territories(screen, painter, board);
    draw_console(screen, painter, console);
}

/// Before the deal there is no position, so the diagram has its room.
fn draw_setup(screen: &mut WarzoneScreen, painter: &mut Painter<'_>, area: Rect) {
    screen.territories = TerritoryList::default();
    if area.width >= 2 * DIAGRAM_PANEL.0 && area.height >= DIAGRAM_PANEL.1 {
        let [console, states] = Layout::horizontal([Fill(1), Length(DIAGRAM_PANEL.0)]).areas(area);
        draw_states(screen.engine(), painter, states);
        draw_console(screen, painter, console);
    } else {
        let [states, console] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        diagram::draw_line(painter, states, screen.engine().state());
        draw_console(screen, painter, console);
    }
}

fn draw_states(engine: &Engine, painter: &mut Painter<'_>, area: Rect) {
    let inside = painter.text_panel(area, "State", false);
    diagram::draw(painter, inside, engine.state());
}

fn draw_console(screen: &mut WarzoneScreen, painter: &mut Painter<'_>, area: Rect) {
    screen.console.draw(painter, area, "Console", "type a command, or help");
}

fn draw_territories(screen: &mut WarzoneScreen, painter: &mut Painter<'_>, area: Rect) {
    let engine = screen.desk.engine();
    let title = match engine.table() {
        Some(table) => format!("{} · turn {}", engine.map_name(), table.war.turn()),
        None => engine.map_name().to_owned(),
    };
    let inside = painter.text_panel(area, &title, !screen.console.focused);
    let wanted = if screen.follow && !screen.curtain { centre_of_action(engine) } else { None };
    screen.territories.draw(painter, inside, engine, wanted);
    screen.territories.scroll.draw_bar(painter);
}

/// Where the viewer's last order points, or else the one that is suggested.
fn centre_of_action(engine: &Engine) -> Option<TerritoryId> {
    let table = engine.table()?;
    place_of(table.listed().last().copied().or_else(|| table.suggestion())?)
}

fn place_of(order: Order) -> Option<TerritoryId> {
    match order {
        Order::Deploy { to, .. } | Order::Advance { to, .. } | Order::Airlift { to, .. } => {
            Some(to)
        }
        Order::Bomb(place)
        | Order::Blockade(place)
        | Order::Reinforce(place)
        | Order::Seize(place) => Some(place),
        Order::Negotiate(_) => None,
    }
}

fn draw_sidebar(screen: &mut WarzoneScreen, painter: &mut Painter<'_>, area: Rect) {
    let engine = screen.desk.engine();
    let table =
        engine.table().filter(|table| table.keyboard().is_some() && engine.winner().is_none());
    let players = if table.is_some() { sidebar::players_height(engine) + 2 } else { area.height };
    let [players, orders] = Layout::vertical([Length(players), Fill(1)]).areas(area);
    let inside = painter.text_panel(players, "Players", false);
    sidebar::draw_players(painter, inside, engine);

    let Some(table) = table else { return };
    if screen.curtain {
        let inside = painter.text_panel(orders, "Orders", false);
        painter.middle(inside, Span::styled("hidden until Enter", painter.theme.muted));
    } else {
        let pool = table.war.outlook(table.viewer()).forecast().pool;
        let title =
            if pool > 0 { format!("Orders · {pool} to deploy") } else { "Orders".to_owned() };
        let inside = painter.text_panel(orders, &title, false);
        sidebar::draw_orders(painter, inside, table, &mut screen.orders, screen.follow);
    }
}

fn draw_next_steps(screen: &WarzoneScreen, painter: &mut Painter<'_>, area: Rect) {
    let theme = painter.theme;
    if let Some(running) = &screen.tournament {
        return running.draw(painter, area);
    }
    if let Some(table) = screen.engine().table().filter(|_| screen.curtain) {
        return painter.line(area, Span::styled(handover(table), theme.selected));
    }
    let mut line = Line::from(Span::styled("Next:", theme.muted));
    for (place, (command, purpose)) in screen.next_steps.iter().enumerate() {
        line.push_span(Span::styled(if place == 0 { " " } else { ", or " }, theme.muted));
        line.push_span(Span::styled(command, theme.heading));
        if !purpose.is_empty() {
            line.push_span(Span::styled(format!(" {purpose}"), theme.muted));
        }
    }
    painter.line(area, line);
}

fn handover(table: &Table) -> String {
    format!(" {}, take the keyboard and press Enter. ", table.name(table.viewer()))
}

impl View for Engine {
    fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        if self.table().is_none() {
            return diagram::draw(painter, area, self.state());
        }
        let rows = [Length(1), Length(sidebar::players_height(self)), Fill(1)];
        let [states, players, board] = Layout::vertical(rows).areas(area);
        diagram::draw_line(painter, states, self.state());
        sidebar::draw_players(
            painter,
            Rect { width: players.width.min(WIDE_SIDEBAR), ..players },
            self,
        );
        let last_run = self.events().iter().rev().find_map(|event| match event {
            Event::Ran(Executed { order, .. }) => place_of(*order),
            _ => None,
        });
        TerritoryList::default().draw(painter, board, self, last_run);
    }
}
