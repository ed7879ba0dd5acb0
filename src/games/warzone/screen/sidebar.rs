//! The panels beside the map: the players, the viewer's orders and the continents.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::action::{Button, Buttons};
use super::layout::Areas;
use super::order_entry::OrderEntry;
use super::order_list::OrderList;
use super::phrases::badge;
use super::playback::Playback;
use super::scene::Overlay;
use super::seat_view::SeatView;
use super::turn_time::Countdown;
use crate::games::warzone::engine::{GameView, View};
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::notation::Verb;
use crate::games::warzone::players::{Control, Player};
use crate::games::warzone::renderer::{MapRenderer, short_number};
use crate::games::warzone::rules::{Fog, PlayerId, Teams};
use crate::ui::{Painter, Scroll, fit, width};

/// Narrower than this, the cards are left out.
const ROOMY: u16 = 28;
/// The rows that a panel's frame takes.
const FRAME: u16 = 2;
const MAX_CONTINENT_ROWS: usize = 12;
/// With fewer rows than this to spare, the continents are left out.
const MIN_CONTINENTS_HEIGHT: u16 = 6;
/// The rows that the order list keeps before the continents get any.
const USUAL_LIST_HEIGHT: u16 = 10;
/// With fewer rows than this, the order list covers the players while it is in use.
const MIN_LIST_HEIGHT: u16 = 7;

#[derive(Default)]
pub struct Sidebar {
    pub order_list: OrderList,
}

/// What the sidebar shows in one frame.
pub struct SidebarProps<'a> {
    pub view: View<'a>,
    pub game: GameView<'a>,
    pub renderer: &'a MapRenderer,
    pub cursor: TerritoryId,
    pub entry: Option<OrderEntry>,
    pub overlay: Overlay<'a>,
    pub countdown: Option<Countdown>,
}

impl Sidebar {
    pub fn draw(
        &mut self,
        painter: &mut Painter<'_>,
        areas: &Areas,
        props: &SidebarProps<'_>,
        buttons: &mut Buttons,
    ) {
        let &SidebarProps { view, game, renderer, cursor, entry, overlay, countdown } = props;
        let playback =
            if let Overlay::Playback(playback) = overlay { Some(playback) } else { None };
        let [players, list, continents] = split(areas, props);
        draw_players_panel(painter, players, view, playback, countdown, buttons);
        draw_continents(painter, continents, game, renderer, cursor, playback);
        match SeatView::of(view).filter(|_| has_list(props)) {
            _ if playback.is_some() => self.order_list.draw_hidden(painter, list, "running"),
            Some(seat) => self.order_list.draw(painter, list, seat, entry, buttons),
            None => self.order_list.draw_hidden(painter, list, "hidden"),
        }
    }
}

fn has_list(props: &SidebarProps<'_>) -> bool {
    props.game.keyboard().is_some() && props.view.winner().is_none()
}

/// The areas of the players, the order list and the continents.
fn split(areas: &Areas, props: &SidebarProps<'_>) -> [Rect; 3] {
    let (height, has_list) = (areas.sidebar.height, has_list(props));
    let players = player_rows(props.game).len() as u16 + 1 + FRAME;
    let spare = height.saturating_sub(players + if has_list { USUAL_LIST_HEIGHT } else { 0 });
    let continents = if areas.continents.is_empty() && spare >= MIN_CONTINENTS_HEIGHT {
        let count = props.game.board().map().continents().len();
        spare.min(count.min(MAX_CONTINENT_ROWS) as u16 + FRAME)
    } else {
        0
    };
    let is_crowded =
        props.entry.is_some_and(OrderEntry::is_in_sidebar) && height < players + MIN_LIST_HEIGHT;
    let rows = match (has_list, is_crowded) {
        (true, true) => [Length(0), Fill(1), Length(0)],
        (true, false) => [Length(players), Fill(1), Length(continents)],
        (false, _) => [Fill(1), Length(0), Length(continents)],
    };
    let [players, list, continents] = Layout::vertical(rows).areas(areas.sidebar);
    [players, list, if areas.continents.is_empty() { continents } else { areas.continents }]
}

fn draw_players_panel(
    painter: &mut Painter<'_>,
    area: Rect,
    view: View<'_>,
    playback: Option<&Playback>,
    countdown: Option<Countdown>,
    buttons: &mut Buttons,
) {
    let turn = playback.map(|playback| playback.turn).or(view.game().map(|game| game.turn()));
    let turn = match (turn.unwrap_or(0), view.game().and_then(|game| game.turn_limit())) {
        (0, _) => " · picks".to_owned(),
        (turn, Some(limit)) => format!(" · turn {turn}/{limit}"),
        (turn, None) => format!(" · turn {turn}"),
    };
    let title =
        format!("{}{turn}", fit(view.map_name(), area.width.saturating_sub(5 + width(&turn))));
    let inside = match area.width > ROOMY {
        true => painter.text_panel(area, &title, false),
        false => painter.panel(area, &title, false),
    };
    draw_players(painter, inside, view, playback);
    if let Some(left) = countdown.filter(|_| !inside.is_empty()) {
        let style = if left.is_urgent() { painter.theme.error } else { painter.theme.heading };
        painter.line(inside, Span::styled(left.to_string(), style));
    }
    if Verb::Strategy.is_valid_in(view.state()) && !view.is_at_table() {
        buttons.add(inside, Button::Players);
    }
}

/// A row of the players' panel.
enum PlayerRow {
    /// The heading of the team with this number, from 0.
    Team(usize),
    Player(PlayerId),
}

/// The players in turn order, team by team.
fn player_rows(game: GameView<'_>) -> Vec<PlayerRow> {
    let (teams, players) = (game.rules().teams, game.turn_order().iter().copied());
    if teams == Teams::NONE {
        return players.map(PlayerRow::Player).collect();
    }
    let rows = (0..teams.sizes().count()).flat_map(|team| {
        let members = players.clone().filter(move |&player| teams.number(player) == team);
        [PlayerRow::Team(team)].into_iter().chain(members.map(PlayerRow::Player))
    });
    rows.collect()
}

/// Which of a player's [`figures`] the fog leaves known.
fn known_figures(game: GameView<'_>, player: PlayerId) -> [bool; 4] {
    match game.rules().fog {
        _ if game.sees_all_of(player) => [true; 4],
        Fog::Light => [true, false, true, false],
        _ => [false; 4],
    }
}

fn draw_players(
    painter: &mut Painter<'_>,
    area: Rect,
    view: View<'_>,
    playback: Option<&Playback>,
) {
    let (Some(game), theme) = (view.game(), painter.theme) else { return };
    let you = game.own().map(|own| own.player).or(game.keyboard());
    let columns = if area.width >= ROOMY { 4 } else { 3 };
    let headings = ["land", "army", "gain", "card"][..columns].join(" ");
    painter.line(area, Line::styled(headings, theme.muted).right_aligned());
    let teams = game.rules().teams;
    for (row, content) in area.rows().skip(1).zip(player_rows(game)) {
        let player = match content {
            PlayerRow::Player(player) => player,
            PlayerRow::Team(team) => {
                let heading = format!("Team {} {}", team + 1, "─".repeat(row.width.into()));
                painter.line(row, Span::styled(heading, theme.muted));
                continue;
            }
        };
        let Player { name, control } = &game.players()[player];
        let figures = figures(game, player, playback);
        let is_out = game.board().standing(player).is_out() && figures[0] == 0;
        let cell = |(figure, is_known)| {
            format!("{:>5}", if is_known { short_number(figure) } else { "?".to_owned() })
        };
        let cells = figures.into_iter().zip(known_figures(game, player)).take(columns);
        let figures = match is_out {
            true => format!("out{}", " ".repeat(5 * (columns - 1))),
            false => cells.map(cell).collect(),
        };
        let figures = figures.trim_start();
        let mark = ready_mark(view, game, player).filter(|_| playback.is_none());
        let room = row.width.saturating_sub(width(figures) + 3 + u16::from(mark.is_some()));
        let has_won = view.winner().is_some_and(|winner| teams.team_of(winner).contains(player));
        let role = match control {
            _ if has_won && !game.is_drawn() && playback.is_none() => "wins",
            Control::Human if you == Some(player) => "you",
            _ => control.name(),
        };
        let mut line = Line::from(badge(&theme, player, &fit(name, room)));
        line.extend(mark.map(|mark| Span::styled(mark, theme.good.bold())));
        if line.width() + role.len() <= usize::from(room) + 1 {
            line.push_span(Span::styled(format!(" {role}"), theme.muted));
        } else if role == "you" {
            line.spans[0].style = line.spans[0].style.underlined();
        }
        painter.line(row, line);
        painter.line(row, Line::from(figures).right_aligned());
    }
}

/// At a table, the mark of a person who has committed their list.
fn ready_mark(view: View<'_>, game: GameView<'_>, player: PlayerId) -> Option<&'static str> {
    let is_ready =
        game.humans_left().any(|it| it == player) && game.writing().all(|it| it != player);
    (view.is_at_table() && view.is_taking_orders() && is_ready).then_some("✓")
}

/// During a playback, territories and armies are those on the map, and income is the turn's own.
fn figures(game: GameView<'_>, player: PlayerId, playback: Option<&Playback>) -> [u64; 4] {
    let (now, cards) = (game.board().standing(player), game.cards_seen(player).unwrap_or(0) as u64);
    let Some(playback) = playback else {
        return [now.territories as u64, now.armies, now.income(), cards];
    };
    let held = playback.map.holdings.iter().filter(|holding| holding.seat == Some(player.index()));
    let (land, armies) =
        held.fold((0, 0), |(land, armies), holding| (land + 1, armies + holding.armies));
    [land, armies, playback.opening[player.index()].income(), cards]
}

/// Each continent's bonus, and a bar of who holds it. The list follows the cursor.
fn draw_continents(
    painter: &mut Painter<'_>,
    area: Rect,
    game: GameView<'_>,
    renderer: &MapRenderer,
    cursor: TerritoryId,
    playback: Option<&Playback>,
) {
    let (theme, board) = (painter.theme, game.board());
    let (inside, map) = (painter.text_panel(area, "Continents", false), board.map());
    let (here, mut scroll) = (map.territory(cursor).continent(), Scroll::default());
    let window = scroll.window(inside, map.continents().len(), Some(here.index()));
    let cells = (inside.width / 3).min(12);
    let columns = Layout::horizontal([Fill(1), Length(3), Length(cells)]).spacing(1).areas(inside);
    for (row, id) in inside.rows().zip(map.continents().skip(window.start)) {
        let continent = map.continent(id);
        let [name, bonus, bar] = columns.map(|column| column.intersection(row));
        painter.line(name, Span::raw(fit(continent.name(), name.width)));
        painter.line(
            bonus,
            Line::styled(format!("{:+}", continent.bonus()), renderer.continent_style(id))
                .centered(),
        );

        let seats = continent.territories().iter().map(|&place| match playback {
            Some(playback) => playback.map.holdings[place.index()].seat,
            None => board.owner(place).map(PlayerId::index),
        });
        let mut seats: Vec<_> = seats.collect();
        seats.sort_unstable();
        // The first and the last always show, so a bar of one colour is a continent held whole.
        let shown = seats.len().min(cells.into());
        let marks =
            (0..shown).map(|cell| match seats[cell * (seats.len() - 1) / (shown - 1).max(1)] {
                Some(seat) => Span::styled(theme.player(seat).mark, theme.player(seat).ink),
                None => Span::styled("·", theme.muted),
            });
        painter.line(bar, Line::from_iter(marks));
    }
    scroll.draw_bar(painter);
}
