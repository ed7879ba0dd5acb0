//! The Connect 4 tab.

mod dialogs;
mod fall;
mod import;
mod panels;
mod play;
mod preferences;
mod tally;
mod thinker;
mod verdicts;

use std::time::Instant;

use ratatui::layout::{Rect, Size};

use super::bits::COLUMNS;
use super::game::ConnectGame;
use super::rules::Rules;
use super::setup::Player;
use super::view::Stand;
use crate::review::{self, Reviewable};
use crate::runtime::{Click, Input, Key, Mouse, Sound};
use crate::screen::{
    Binding, Component, Context, GameScreen, Help, Lifecycle, OnAccept, RecordRef, Screen, keys,
};
use crate::session::{Record, Seated, Session};
use crate::text::{FileError, Tone};
use crate::ui::{Answers, Form, Painter, cycle};
use fall::Fall;
use preferences::Preferences;
use tally::Tally;
use thinker::Thinker;

const RULES: &str = "Take turns to drop a disc into a column. The first to make a line across, down or \
    on a diagonal wins, and a full grid is a draw. The classic game is four in a row between two \
    players; a new game can have lines of three to six, and a third player.\n\n\
    With three, only the player just before a threat has to block it. The other is free to build.\n\n\
    The analysis says what each column leads to with best play. \"Wins in 3\" means with your third \
    disc from now, and \"loses in 3\" means to an opponent's third. When the end is near, numbers on \
    the board show how it goes. Outside the classic game, a column whose result is not proven shows \
    the share of the point that it can expect.\n\n\
    Paste a move string such as 4453 to set up that position.";

const COLUMN_KEYS: &[Key] = &[
    Key::char('1'),
    Key::char('2'),
    Key::char('3'),
    Key::char('4'),
    Key::char('5'),
    Key::char('6'),
    Key::char('7'),
];
const DROP: &[Key] = &[Key::ENTER, Key::SPACE, Key::DOWN, Key::char('j')];

pub struct ConnectScreen {
    session: Session<ConnectGame>,
    thinker: Thinker,
    preferences: Preferences,
    tally: Tally,
    cursor: usize,
    fall: Option<Fall>,
    /// The computer's move waits for this moment.
    not_before: Option<Instant>,
    /// Why the last key did nothing.
    refusal: Option<String>,
    stand: Stand,
}

impl ConnectScreen {
    fn game(&self) -> &ConnectGame {
        self.session.game()
    }

    fn awaits_human(&self) -> bool {
        self.game().awaits_human()
    }

    fn ask_for_hint(&mut self) {
        self.cursor = self.thinker.hint().unwrap_or(self.cursor);
        self.thinker.want_hint();
    }

    fn set_analysis(&mut self, on: bool, cx: &mut Context) {
        self.preferences.analysis = on;
        self.preferences.save(cx);
        self.thinker.want_analysis(on);
    }

    fn move_cursor(&mut self, step: isize) {
        self.cursor = cycle(self.cursor, step, COLUMNS);
    }

    fn paste(&mut self, pasted: &str, cx: &mut Context) {
        if let Err(reason) = self.open(pasted, cx) {
            cx.notify(Tone::Error, reason);
            cx.sound(Sound::REFUSED);
        }
    }
}

impl ConnectScreen {
    fn set_options(&mut self, answers: &Answers, cx: &mut Context) -> Result<(), String> {
        self.take_options(answers, cx)
    }

    fn legacy_options(&self, form: Form) -> Form {
        self.option_fields(form)
    }
}

impl GameScreen for ConnectScreen {
    fn new(cx: &mut Context) -> Self {
        let preferences = Preferences::load(cx);
        let session = play::new_session(preferences.setup(Rules::CLASSIC));
        Self {
            thinker: Thinker::new(session.game(), preferences.analysis, cx),
            tally: Tally::load(session.game(), cx),
            session,
            preferences,
            cursor: COLUMNS / 2,
            fall: None,
            not_before: None,
            refusal: None,
            stand: Stand::default(),
        }
    }

    fn new_game(&mut self, cx: &mut Context) {
        self.ask_for_game(cx);
    }

    fn record(&self) -> RecordRef<'_> {
        Box::new(self.session.record())
    }

    fn load_record(&mut self, record: Record, cx: &mut Context) -> Result<(), FileError> {
        self.replace(Session::resume(record, 0)?, cx);
        Ok(())
    }
}

impl Screen for ConnectScreen {
    fn bindings() -> Vec<Binding<Self>> {
        let playing: fn(&Self) -> bool = |screen| !screen.game().is_over();
        let mut bindings = vec![
            Binding::new(keys::CONFIRM, "play again", Self::play_again)
                .when(|screen| screen.game().is_over())
                .explained("play again, once the game is over"),
            Binding::keyed(COLUMN_KEYS, "drop", |screen: &mut Self, key, cx| {
                let column = COLUMN_KEYS.iter().position(|&number| number == key);
                screen.drop_by_hand(column.unwrap_or(screen.cursor), cx);
            })
            .when(playing)
            .named("1-7")
            .explained("drop a disc in that column; a click does too"),
            Binding::simple_keyed(keys::LEFT_RIGHT, "aim", |screen: &mut Self, key| {
                screen.move_cursor(keys::direction(key).0);
            })
            .when(playing)
            .named("←→")
            .explained("choose a column; h and l do too"),
            Binding::new(DROP, "drop", |screen: &mut Self, cx| {
                screen.drop_by_hand(screen.cursor, cx);
            })
            .when(playing)
            .explained("drop a disc in the chosen column")
            .in_help_only(),
            Binding::new(keys::UNDO, "undo", Self::undo)
                .when(Self::can_undo)
                .explained("take back your move, and the computer's answer"),
            Binding::new(keys::REDO, "redo", Self::redo).when(|screen| screen.session.can_redo()),
            Binding::simple(keys::HINT, "hint", Self::ask_for_hint)
                .when(Self::awaits_human)
                .explained("show the strongest move"),
            Binding::new(keys::ANALYSIS, "analysis", |screen: &mut Self, cx| {
                screen.set_analysis(!screen.preferences.analysis, cx);
            })
            .explained("say what each column leads to, until switched off"),
            Binding::new(keys::NEW, "new", Self::ask_for_game).explained("new game"),
            review::review_binding()
                .when(|screen: &Self| !screen.game().moves.is_empty())
                .offered(|screen| screen.game().refusal().is_none()),
            Binding::new(keys::IMPORT, "import", Self::ask_for_position)
                .explained("set up a position from a move string or a file"),
            Binding::new(keys::EXPORT, "export", Self::ask_where_to_export)
                .when(|screen| !screen.game().moves.is_empty())
                .explained("show the move string, and write it to a file"),
        ];
        bindings.extend(review::practice_bindings::<Self, ConnectGame>());
        bindings
    }

    fn help(&self) -> Help {
        Help::new(RULES)
            .table("Players", Player::all().map(|player| (player.name(), dialogs::about(player))))
    }

    fn options(&self, form: &mut Form) -> Option<OnAccept> {
        form.update(|form| self.legacy_options(form));
        Some(OnAccept::new(|screen: &mut Self, answers, cx| Ok(screen.set_options(answers, cx)?)))
    }
}

impl Component for ConnectScreen {
    fn minimum_size(&self) -> Size {
        Size::new(44, 17)
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        panels::draw(self, painter, area);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) {
        match *input {
            Input::Paste(ref pasted) => self.paste(pasted, cx),
            Input::Mouse(Mouse { click, at }) => match (click, self.stand.column_at(at)) {
                (Click::Left, Some(column)) => self.drop_by_hand(column, cx),
                (Click::Hover, Some(column)) => self.cursor = column,
                (Click::Wheel(rows), _) => self.move_cursor(rows.signum()),
                _ => {}
            },
            Input::Key(_) => {}
        }
    }
}

impl Lifecycle for ConnectScreen {
    fn update(&mut self, cx: &mut Context) {
        let had_hint = self.thinker.hint().is_some();
        self.thinker.catch_up(cx);
        if let Some(column) = self.thinker.hint().filter(|_| !had_hint) {
            self.cursor = column;
        }
        self.fall.take_if(|fall| fall.advance(cx));
        self.not_before.take_if(|moment| *moment <= cx.now);
        if let (None, None, Some(column)) = (&self.fall, self.not_before, self.thinker.choice()) {
            self.drop_disc(column, cx);
        }
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let frame = self.fall.as_ref().map(|fall| fall.next_frame(now));
        self.thinker.is_stale().then_some(now).or(frame).or(self.not_before)
    }

    fn skip_animation(&mut self) {
        self.refusal = None;
        if let Some(fall) = &mut self.fall {
            fall.skip();
        }
    }
}
