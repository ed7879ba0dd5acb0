//! Where everything goes in the tab.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};
use ratatui::style::Style;

use super::field::Exposure;
use super::mouse::Buttons;
use super::step::Step;
use super::{WarzoneScreen, closing, diagram, orders, prompt, sidebar, title};
use crate::games::warzone::atlas::Scene;
use crate::games::warzone::machine::State;
use crate::session::Tone;
use crate::ui::{Painter, Scroll, wrap};

const DIAGRAM: (u16, u16) = (diagram::SIZE.width + 4, diagram::SIZE.height + 2);
const PROMPT_ROWS: u16 = 2;
/// The console's frame and its input line.
const CONSOLE_TRIM: u16 = 3;

/// The parts of the tab while a game is on. The map keeps its size whatever happens round it.
pub struct Panes {
    pub map: Rect,
    side: Rect,
    console: Rect,
    /// Empty where the diagram has to make do with one line.
    states: Rect,
    /// Empty where the continents go in `side`, or nowhere.
    continents: Rect,
}

impl Panes {
    pub fn of(area: Rect) -> Self {
        let console = Length((area.height / 5).clamp(5, 12));
        if area.width >= 130 && area.height >= 2 * DIAGRAM.1 {
            let [main, side] = Layout::horizontal([Fill(1), Length(DIAGRAM.0)]).areas(area);
            let [side, states] = Layout::vertical([Fill(1), Length(DIAGRAM.1)]).areas(side);
            let [map, _, foot] =
                Layout::vertical([Fill(1), Length(PROMPT_ROWS), console]).areas(main);
            let [console, continents] = Layout::horizontal([Fill(1), Length(36)]).areas(foot);
            return Self { map, side, console, states, continents };
        }
        let [top, _, console] =
            Layout::vertical([Fill(1), Length(PROMPT_ROWS), console]).areas(area);
        let side = Length(if area.width >= 110 { 34 } else { 22 });
        let [map, side] = Layout::horizontal([Fill(1), side]).areas(top);
        Self { map, side, console, states: Rect::ZERO, continents: Rect::ZERO }
    }

    /// The columns that the console has for its text before a map is loaded.
    pub fn console_columns(room: Size) -> u16 {
        Self::before_deal(room.into(), false, false).console.width.saturating_sub(4)
    }

    /// Before the deal there is no position, so the diagram has its room unless the title needs it.
    fn before_deal(area: Rect, is_title: bool, has_map: bool) -> Self {
        let has_room = area.width >= if is_title { 130 } else { 2 * DIAGRAM.0 };
        let beside = if has_room && area.height >= DIAGRAM.1 { DIAGRAM.0 } else { 0 };
        let [main, states] = Layout::horizontal([Fill(1), Length(beside)]).areas(area);
        let map = match (is_title, has_map) {
            (true, _) => Panes::of(area).map.height,
            (false, true) => area.height / 2,
            (false, false) => 0,
        };
        let [map, _, console] =
            Layout::vertical([Length(map), Length(PROMPT_ROWS), Fill(1)]).areas(main);
        Self { map, side: Rect::ZERO, console, states, continents: Rect::ZERO }
    }
}

pub fn draw(screen: &mut WarzoneScreen, painter: &mut Painter<'_>, area: Rect) {
    let mut buttons = Buttons::default();
    let panes = match screen.field {
        Some(_) => draw_game(screen, painter, area, &mut buttons),
        None => draw_setup(screen, painter, area),
    };
    let state =
        if screen.is_playing_back() { State::ExecuteOrders } else { screen.engine().state() };
    if !panes.states.is_empty() {
        let inside = painter.text_panel(panes.states, "State", false);
        diagram::draw(painter, inside, state);
    }

    let height =
        console_height(screen, panes.console, panes.console.bottom() - area.y - PROMPT_ROWS);
    let mut console = Rect { y: panes.console.bottom() - height, height, ..panes.console };
    let width = console.width + panes.continents.width;
    let strip = Rect::new(console.x, console.y - PROMPT_ROWS, width, PROMPT_ROWS);
    if height > panes.console.height {
        console.width = width;
    }
    painter.fill(console, Style::new());
    painter.fill(strip, Style::new());
    let playback = screen.field.as_ref().and_then(|field| field.playback.as_ref());
    screen.console.withheld = playback.map_or(0, |playback| playback.spoilers);
    prompt::draw(screen, painter, strip.inner(Margin::new(1, 0)), &mut buttons);
    screen.console.draw(painter, console, "Console", "type a command, or help");
    if panes.states.is_empty() {
        let [_, line, _] = Layout::horizontal([Length(12), Fill(1), Length(2)]).areas(console);
        diagram::draw_line(painter, Rect { height: 1, ..line }, state);
    }
    if screen.is_closing() {
        let above = Rect { height: strip.y - area.y, ..strip.union(panes.map) };
        closing::draw(painter, above, screen.engine());
    }
    screen.buttons = buttons;
}

/// The console grows over the map to show a long answer, or while it is scrolled back.
fn console_height(screen: &WarzoneScreen, usual: Rect, most: u16) -> u16 {
    let console = &screen.console;
    let wanted = if console.log.is_scrolled_back() {
        most
    } else if console.focused && screen.has_answer {
        let answer = console.transcript.lines().rev().take_while(|note| note.tone != Tone::Echo);
        let rows = answer
            .take(most.into())
            .map(|note| wrap(&note.text, usual.width.saturating_sub(4)).len());
        rows.sum::<usize>().min(most.into()) as u16 + 1 + CONSOLE_TRIM
    } else {
        0
    };
    wanted.min(most).max(usual.height)
}

fn draw_setup(screen: &mut WarzoneScreen, painter: &mut Painter<'_>, area: Rect) -> Panes {
    let engine = screen.runner.engine();
    let is_title = screen.is_ceremony && engine.state() == State::Start;
    let preview = || if is_title { title::backdrop() } else { engine.viewable_map().ok() };
    let map = screen.derived.preview.get_or_init(preview).as_ref();
    let map = map.filter(|_| is_title || engine.state() > State::Start);
    let panes = Panes::before_deal(area, is_title, map.is_some());
    if let Some(map) = map {
        let picture = if is_title { title::draw(painter, panes.map) } else { panes.map };
        screen.portrait.draw(painter, picture, map, &Scene::default());
    }
    panes
}

fn draw_game(
    screen: &mut WarzoneScreen,
    painter: &mut Painter<'_>,
    area: Rect,
    buttons: &mut Buttons,
) -> Panes {
    let (panes, step, is_on_map) = (Panes::of(area), screen.step(), screen.is_on_map());
    let engine = screen.runner.engine();
    let Some((field, table)) = screen.field.as_mut().zip(engine.dealt_game()) else { return panes };
    let has_list = table.keyboard().is_some() && engine.winner().is_none();
    let exposure = match (screen.curtain, is_on_map) {
        (true, _) => Exposure::Nothing,
        (false, false) => Exposure::Orders,
        (false, true) => Exposure::OrdersAndCursor,
    };
    field.draw(painter, panes.map, table, exposure);

    let players = sidebar::players_height(engine) + 2;
    let continents = table.war.board().map().continents().len().min(12) as u16 + 2;
    let room = panes.side.height.saturating_sub(players + if has_list { 10 } else { 0 });
    let continents =
        if panes.continents.is_empty() && room >= 6 { continents.min(room) } else { 0 };
    // In a short window the list takes the whole side while it is being rearranged.
    let is_crowded =
        matches!(step, Some(Step::List(_) | Step::Hand(_))) && panes.side.height < players + 7;
    let rows = match (has_list, is_crowded) {
        (true, true) => [Length(0), Fill(1), Length(0)],
        (true, false) => [Length(players), Fill(1), Length(continents)],
        (false, _) => [Fill(1), Length(0), Length(continents)],
    };
    let [players, list, continents] = Layout::vertical(rows).areas(panes.side);
    sidebar::draw_players_panel(painter, players, engine, field.playback.as_ref(), buttons);
    let continents = if panes.continents.is_empty() { continents } else { panes.continents };
    sidebar::draw_continents(painter, continents, table, field);

    if has_list && !screen.curtain && field.playback.is_none() {
        orders::draw(painter, list, table, step, &mut screen.orders, buttons);
    } else {
        screen.orders = Scroll::default();
        orders::draw_hidden(
            painter,
            list,
            if field.playback.is_some() { "running" } else { "hidden" },
        );
    }
    panes
}
