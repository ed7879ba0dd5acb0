//! Drills on the named openings, each asked until it is known.

mod attempt;
mod deck;
mod list;
mod panels;

use std::time::{Duration, Instant};

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use super::board_pane::{Aids, BoardPane};
use super::preferences::Preferences;
use super::square_keys::{ARROWS, DIGITS, LETTERS, index_in};
use crate::games::othello::game::OthelloGame;
use crate::games::othello::openings::Opening;
use crate::games::othello::rules::Symmetry;
use crate::games::othello::search::Level;
use crate::games::othello::setup::Setup;
use crate::games::othello::state::GameState;
use crate::games::othello::view::{BoardView, Scene, Tag};
use crate::games::othello::{Square, sounds};
use crate::review;
use crate::runtime::{Click, Input, Key, Mouse, Sound};
use crate::screen::{Binding, Component, Context, Help, Lifecycle, Route, Screen, keys};
use crate::text::Tone;
use crate::ui::Painter;
use attempt::{Attempt, Guidance};
use deck::{Deck, Drill};
use list::OpeningList;

const ABOUT: &str = "Choose an opening and a side. The first time, each of your moves is shown. After \
    that you play them from memory, and the opening comes back, also on another day, until you have played \
    it three times in a row without a slip.\n\n\
    The four first moves are reflections of one another. As Black you may start with any of them, and as \
    White you meet them all.";

const REPLY_PAUSE: Duration = Duration::from_millis(550);
const MAX_SIDE_WIDTH: u16 = 48;
/// The panel under the list, frame included.
const OPENING_HEIGHT: u16 = 5;

enum Mode {
    Choosing,
    Drilling(Attempt),
}

/// A list of the openings, and the drills that are chosen from it.
pub struct DrillScreen {
    mode: Mode,
    deck: Deck,
    list: OpeningList,
    board: BoardPane,
    /// When the other side makes its move.
    reply_at: Option<Instant>,
    has_markers: bool,
    /// The computer's, in a game that goes on from an opening.
    level: Level,
}

impl DrillScreen {
    /// The list starts on the opening of `game`, or else on one that is unfinished.
    pub fn new(game: &GameState, preferences: &Preferences, cx: &mut Context) -> Self {
        let deck = Deck::load(cx);
        let list = match (Opening::of(game), deck.unfinished().next()) {
            (None, Some(Drill { opening, color })) => OpeningList::new(Some(opening), color),
            (opening, _) => OpeningList::new(opening, preferences.color()),
        };
        Self {
            mode: Mode::Choosing,
            deck,
            list,
            board: BoardPane::new(),
            reply_at: None,
            has_markers: preferences.markers,
            level: preferences.level.0,
        }
    }

    fn attempt(&self) -> Option<&Attempt> {
        if let Mode::Drilling(attempt) = &self.mode { Some(attempt) } else { None }
    }

    fn is_choosing(&self) -> bool {
        self.attempt().is_none()
    }

    fn is_asking(&self) -> bool {
        self.attempt().is_some_and(|attempt| !attempt.is_done())
    }

    fn is_done(&self) -> bool {
        self.attempt().is_some_and(Attempt::is_done)
    }

    fn begin(&mut self, drills: &[Drill], cx: &mut Context) {
        self.deck.deal(drills);
        self.next_drill(cx);
    }

    fn next_drill(&mut self, cx: &mut Context) {
        let Some(drill) = self.deck.take_next() else { return self.show_list() };
        let (guidance, symmetry) = match self.deck.streak(drill) {
            None => (Guidance::EveryMove, 0),
            Some(_) => (Guidance::None, cx.seed() as usize % Symmetry::OF_START.len()),
        };
        let attempt = Attempt::new(drill, guidance, Symmetry::OF_START[symmetry]);
        self.board.reset(&attempt.board);
        self.reply_at = (!attempt.awaits_player()).then_some(cx.now + REPLY_PAUSE);
        self.mode = Mode::Drilling(attempt);
    }

    fn show_list(&mut self) {
        self.mode = Mode::Choosing;
        self.reply_at = None;
    }

    /// A quick player need not wait for the other side's move.
    fn answer(&mut self, square: Square, cx: &mut Context) {
        self.reply(cx);
        self.play(square, cx);
    }

    fn reply(&mut self, cx: &mut Context) {
        if let Some(square) = self.reply_at.and(self.attempt().and_then(Attempt::expected)) {
            self.play(square, cx);
        }
    }

    fn play(&mut self, square: Square, cx: &mut Context) {
        let Mode::Drilling(attempt) = &mut self.mode else { return };
        if attempt.is_done() {
            return;
        } else if !attempt.play(square) {
            return cx.sound(Sound::REFUSED);
        }
        self.board.start_flipping(cx.now);
        let is_clean = attempt.guidance == Guidance::None;
        let awaits_reply = !attempt.is_done() && !attempt.awaits_player();
        self.reply_at = awaits_reply.then_some(cx.now + REPLY_PAUSE);
        if attempt.is_done() {
            self.deck.record(attempt.drill, is_clean, cx);
        }
        let praise = (attempt.is_done() && is_clean).then_some(Sound::WIN);
        if let Some(sound) = praise.or(sounds::of_move(&attempt.board, None)) {
            cx.sound(sound);
        }
    }

    /// Starts a game against the computer from the end of the opening.
    fn play_on(&mut self, cx: &mut Context) {
        if let Some(Attempt { drill, board, .. }) = self.attempt() {
            let setup = Setup { is_practice: true, ..Setup::against(self.level, drill.color) };
            cx.navigate(Route::Play(OthelloGame::session(&setup, &board.plies).record().clone()));
        }
    }

    fn list_bindings() -> Vec<Binding<Self>> {
        const LIST: &str = "Keys in the list";
        const VARIATIONS: &[Key] = &[Key::char('a')];
        const FORGET: &[Key] = &[Key::char('x')];
        vec![
            Binding::simple_keyed(keys::UP_DOWN, "choose", |screen: &mut Self, key| {
                screen.list.move_by(keys::direction(key).1);
            })
            .when(Self::is_choosing)
            .named("↑↓")
            .explained("choose an opening"),
            Binding::simple_keyed(keys::PAGES, "page", |screen: &mut Self, key| {
                screen.list.move_by(keys::direction(key).1 * screen.list.scroll.page());
            })
            .when(Self::is_choosing)
            .in_help_only(),
            Binding::simple(keys::LEFT_RIGHT, "side", |screen: &mut Self| {
                screen.list.color = !screen.list.color;
            })
            .when(Self::is_choosing)
            .named("←→")
            .explained("play Black or White"),
            Binding::new(keys::CONFIRM, "drill", |screen: &mut Self, cx| {
                screen.begin(&[screen.list.drill()], cx);
            })
            .when(Self::is_choosing)
            .explained("drill it, and then the others that you have begun"),
            Binding::new(VARIATIONS, "all variations", |screen: &mut Self, cx| {
                let drills = [screen.list.drill()].into_iter().chain(screen.list.variations());
                screen.begin(&Vec::from_iter(drills), cx);
            })
            .when(|screen| screen.is_choosing() && screen.list.variations().next().is_some())
            .explained("drill it with all its variations"),
            Binding::new(FORGET, "forget", |screen: &mut Self, cx| {
                screen.deck.forget(screen.list.drill(), cx);
            })
            .when(|screen| {
                screen.is_choosing() && screen.deck.streak(screen.list.drill()).is_some()
            })
            .explained("forget your progress in it, so that it no longer comes back"),
        ]
        .into_iter()
        .map(|binding| binding.under(LIST))
        .collect()
    }
}

impl Screen for DrillScreen {
    fn bindings() -> Vec<Binding<Self>> {
        const PLAY_ON: &[Key] = &[Key::char('p')];
        let mut bindings = Self::list_bindings();
        bindings.extend([
            Binding::keyed(DIGITS, "row", |screen: &mut Self, key, cx| {
                let square = screen.board.type_row(index_in(DIGITS, key));
                screen.answer(square, cx);
                screen.board.ignore_next_enter();
            })
            .when(|screen| screen.is_asking() && screen.board.awaits_row())
            .named("1-8")
            .explained("finish a typed move"),
            Binding::simple_keyed(ARROWS, "move", |screen: &mut Self, key| {
                screen.board.move_cursor(key);
            })
            .when(Self::is_asking)
            .named("←↑↓→")
            .explained("move the cursor"),
            Binding::new(keys::CONFIRM, "play", |screen: &mut Self, cx| {
                if screen.board.accept_enter() {
                    screen.answer(screen.board.cursor, cx);
                }
            })
            .when(Self::is_asking)
            .explained("play the square under the cursor"),
            Binding::simple_keyed(LETTERS, "column", |screen: &mut Self, key| {
                screen.board.type_column(index_in(LETTERS, key));
            })
            .when(Self::is_asking)
            .named("a-h")
            .explained("start a typed move")
            .in_help_only(),
            Binding::simple(keys::HINT, "show", |screen: &mut Self| {
                if let Mode::Drilling(attempt) = &mut screen.mode {
                    attempt.show_move();
                }
            })
            .when(|screen| screen.attempt().is_some_and(Attempt::awaits_player))
            .explained("show the move, which counts as a slip"),
            Binding::new(keys::CONFIRM, "next", Self::next_drill)
                .when(Self::is_done)
                .explained("go on, at the end of the opening"),
            Binding::new(PLAY_ON, "play on", Self::play_on)
                .when(Self::is_done)
                .explained("play on from there against the computer"),
            Binding::simple(&[Key::ESC], "list", Self::show_list)
                .when(|screen| !screen.is_choosing())
                .explained("leave a drill for the list"),
            review::back_binding(),
            review::new_game_binding::<Self, OthelloGame>(),
        ]);
        bindings
    }

    fn help(&self) -> Help {
        Help::new(ABOUT)
    }
}

impl Component for DrillScreen {
    fn minimum_size(&self) -> Size {
        Size::new(64, 18)
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let [board, side] = super::panels::board_and_side(area, MAX_SIDE_WIDTH, &painter.theme);
        self.board.view = BoardView::fit(board, &painter.theme);
        match &self.mode {
            Mode::Choosing => {
                let opening = self.list.drill().opening;
                let state = GameState::starting_at(opening.line.position);
                self.board.view.draw(painter, &Scene::still(&state));
                let [list, moves] = Layout::vertical([Fill(1), Length(OPENING_HEIGHT)]).areas(side);
                self.list.draw(painter, list, &self.deck);
                panels::draw_opening(painter, moves, opening);
            }
            Mode::Drilling(attempt) => {
                let text = |square: Square| match self.board.view.tag_width() {
                    1 => "*".to_owned(),
                    _ => square.to_string(),
                };
                let tag = |square| Tag { square, text: text(square), tone: Tone::Good };
                let aids = Aids::new(attempt.awaits_player(), self.has_markers);
                self.board.draw(
                    painter,
                    &attempt.board,
                    aids,
                    attempt.shown_move().map(tag).as_slice(),
                );
                panels::draw_attempt(painter, side, attempt, &self.deck);
            }
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) {
        let Input::Mouse(mouse @ Mouse { click, at }) = *input else { return };
        match (&self.mode, click) {
            (Mode::Choosing, Click::Wheel(rows)) => self.list.move_by(rows),
            (Mode::Choosing, Click::Left) if self.list.click(at) => {
                self.begin(&[self.list.drill()], cx);
            }
            (Mode::Choosing, _) => {}
            (Mode::Drilling(_), _) => {
                if let Some(square) = self.board.mouse(mouse) {
                    self.answer(square, cx);
                }
            }
        }
    }
}

impl Lifecycle for DrillScreen {
    fn update(&mut self, cx: &mut Context) {
        self.board.update(cx.now);
        if self.reply_at.is_some_and(|due| due <= cx.now) {
            self.reply(cx);
        }
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        self.board.next_frame(now).into_iter().chain(self.reply_at).min()
    }

    fn skip_animation(&mut self) {
        self.board.skip_animation();
    }
}

#[cfg(test)]
mod tests;
