//! Earlier turns on the map, one step at a time.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect};
use ratatui::text::{Line, Span};

use crate::games::warzone::engine::{GameView, Step, sighting_note, word_sighting};
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::map_state::{self, MapState};
use crate::games::warzone::renderer::{MapRenderer, Scene};
use crate::games::warzone::rules::PlayerId;
use crate::runtime::{Click, Mouse};
use crate::ui::{Painter, Scroll, fit};

/// From this width on, the turn's steps are listed beside the map.
const WIDE: u16 = 130;
const LIST_WIDTH: u16 = 44;

/// A moment of the game: a place in [`GameView::turns`], and how many of its steps have happened.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Moment {
    turn: usize,
    steps: usize,
}

pub struct TurnBrowser {
    moment: Moment,
    state: MapState,
    /// Made by the first frame, which knows the room.
    renderer: Option<MapRenderer>,
    list: Scroll,
    /// Where the mouse last was, while it drags the map.
    dragged_from: Option<Position>,
}

impl TurnBrowser {
    /// Opens at the start of a turn, or of the last one in which something has happened.
    pub fn new(game: GameView<'_>, turn: u32) -> Self {
        let turn = game.turns().partition_point(|log| log.turn < turn).min(last_turn(game));
        let (moment, state) = (Moment { turn, steps: 0 }, MapState::at(game, turn, 0));
        Self { moment, state, renderer: None, list: Scroll::default(), dragged_from: None }
    }

    pub fn turn(&self, game: GameView<'_>) -> u32 {
        game.turns()[self.moment.turn].turn
    }

    /// One step on or back, into the next turn or the last if need be.
    pub fn step(&mut self, forwards: bool, game: GameView<'_>) {
        let Moment { turn, steps } = self.moment;
        match forwards {
            true if steps < length(game, turn) => self.go_to(turn, steps + 1, game),
            true if turn < last_turn(game) => self.go_to(turn + 1, 0, game),
            false if steps > 0 => self.go_to(turn, steps - 1, game),
            false if turn > 0 => self.go_to(turn - 1, usize::MAX, game),
            _ => {}
        }
    }

    /// To the start of a later or an earlier turn, or past the last one to its end.
    pub fn skip(&mut self, turns: isize, game: GameView<'_>) {
        match self.moment.turn.saturating_add_signed(turns) {
            beyond if beyond > last_turn(game) => self.go_to(last_turn(game), usize::MAX, game),
            turn => self.go_to(turn, 0, game),
        }
    }

    pub fn zoom(&mut self, steps: isize, pivot: Option<Position>) {
        if let Some(renderer) = &mut self.renderer {
            renderer.zoom(steps, pivot);
        }
    }

    pub fn pan(&mut self, right: i32, down: i32) {
        if let Some(renderer) = &mut self.renderer {
            renderer.pan(right, down);
        }
    }

    pub fn mouse(&mut self, Mouse { click, at }: Mouse, game: GameView<'_>) {
        match (click, self.list.row_at(at)) {
            (Click::Left, Some(row)) => {
                self.dragged_from = None;
                self.go_to(self.moment.turn, row + 1, game);
            }
            (Click::Left, None) => self.dragged_from = Some(at),
            (Click::Drag, _) => {
                let Some(from) = self.dragged_from else { return };
                self.pan(i32::from(from.x) - i32::from(at.x), i32::from(from.y) - i32::from(at.y));
                self.dragged_from = Some(at);
            }
            (Click::Wheel(rows), _) if self.list.contains(at) => self.step(rows > 0, game),
            (Click::Wheel(rows), _) => self.zoom(-rows.signum(), Some(at)),
            _ => {}
        }
    }

    fn go_to(&mut self, turn: usize, steps: usize, game: GameView<'_>) {
        self.moment = Moment { turn, steps: steps.min(length(game, turn)) };
        self.state = MapState::at(game, turn, self.moment.steps);
        if let (Some(place), Some(renderer)) = (self.place(game), &mut self.renderer) {
            renderer.keep_in_view(place);
        }
    }

    /// The steps of the turn that have happened.
    fn steps<'a>(&self, game: GameView<'a>) -> &'a [Step] {
        &game.turns()[self.moment.turn].steps[..self.moment.steps]
    }

    /// Where the latest step happened, or else where the turn's first one will.
    fn place(&self, game: GameView<'_>) -> Option<TerritoryId> {
        let first = game.turns()[self.moment.turn].steps.first();
        self.steps(game).last().or(first)?.sighting.place()
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect, game: GameView<'_>) {
        let [top, heading, text] = Layout::vertical([Fill(1), Length(1), Length(2)]).areas(area);
        let list = Length(if area.width >= WIDE { LIST_WIDTH } else { 0 });
        let [map, list] = Layout::horizontal([Fill(1), list]).areas(top);
        self.draw_map(painter, map, game);
        self.draw_list(painter, list, game);
        self.draw_heading(painter, heading.inner(Margin::new(1, 0)), game);
        self.draw_step(painter, text.inner(Margin::new(1, 0)), game);
    }

    fn draw_map(&mut self, painter: &mut Painter<'_>, area: Rect, game: GameView<'_>) {
        let (steps, place) = (self.steps(game), self.place(game));
        let renderer = self.renderer.get_or_insert_with(|| {
            let map = Arc::clone(game.board().shared_map());
            let mut renderer = MapRenderer::new(map, area, &painter.theme);
            if let Some(place) = place {
                renderer.centre_on(place);
            }
            renderer
        });
        let latest = steps.last().map(|step| step.sighting);
        let scene = Scene {
            captured: &map_state::captures(steps),
            arrows: &Vec::from_iter(latest.and_then(map_state::arrow)),
            target: latest.and_then(|sighting| sighting.place()),
            ..self.state.scene()
        };
        renderer.draw(painter, area, &scene);
    }

    fn draw_list(&mut self, painter: &mut Painter<'_>, area: Rect, game: GameView<'_>) {
        let (theme, steps) = (painter.theme, &game.turns()[self.moment.turn].steps);
        let inside = painter.text_panel(area, "Orders", false);
        let window = self.list.window(inside, steps.len(), Some(self.moment.steps.max(1) - 1));
        for (row, index) in inside.rows().zip(window) {
            let sighting = steps[index].sighting;
            let name = game.owner_name(sighting.player());
            let text = format!("{name} {}", word_sighting(game, sighting).0);
            let style = match index + 1 {
                latest if latest == self.moment.steps => theme.selected,
                later if later > self.moment.steps => theme.muted,
                _ => theme.tone(sighting_note(game, sighting).tone),
            };
            painter.line(row, Span::styled(fit(&text, row.width), style));
        }
        self.list.draw_bar(painter);
    }

    /// The moment, and on the right each player's territories on this map.
    fn draw_heading(&self, painter: &mut Painter<'_>, area: Rect, game: GameView<'_>) {
        let (theme, Moment { turn, steps }) = (painter.theme, self.moment);
        let title = match self.turn(game) {
            0 => "The picks".to_owned(),
            turn => format!("Turn {turn} of {}", game.turns()[last_turn(game)].turn),
        };
        let progress = format!(" · step {steps} of {}", length(game, turn));
        painter.line(area, vec![Span::styled(title, theme.heading), progress.into()]);
        let land = |player: PlayerId| {
            let (seat, holdings) = (player.index(), self.state.holdings.iter());
            let (look, held) = (theme.player(seat), holdings.filter(|it| it.seat == Some(seat)));
            let doubt = if game.sees_all_of(player) { "" } else { "?" };
            Span::styled(format!("  {}{}{doubt}", look.mark, held.count()), look.ink)
        };
        painter.line(area, Line::from_iter(game.players().ids().map(land)).right_aligned());
    }

    fn draw_step(&self, painter: &mut Painter<'_>, area: Rect, game: GameView<'_>) {
        let theme = painter.theme;
        match self.steps(game).last() {
            Some(step) => {
                let note = sighting_note(game, step.sighting);
                painter.paragraph(area, &note.text, theme.tone(note.tone))
            }
            None if length(game, self.moment.turn) == 0 => {
                painter.paragraph(area, "Nothing was seen to happen.", theme.muted)
            }
            None => painter.paragraph(area, "Before the orders ran.", theme.muted),
        };
    }
}

fn length(game: GameView<'_>, turn: usize) -> usize {
    game.turns()[turn].steps.len()
}

/// The present turn counts only once something has happened in it.
fn last_turn(game: GameView<'_>) -> usize {
    let present = game.turns().len() - 1;
    present.saturating_sub(usize::from(length(game, present) == 0))
}
