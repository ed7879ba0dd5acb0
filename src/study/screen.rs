//! The study board as a screen.

mod autoplay;
mod bindings;
mod chart;
mod move_list;
mod panels;
mod saving;
mod side;

use std::time::Instant;

use ratatui::layout::{Rect, Size};

use super::analysis::StudyEngine;
use super::document::{LineError, Study};
use super::setting_up::SettingUp;
use super::traits::{PositionEditor, SidePanel};
use crate::controller::ExportDialog;
use crate::review::{self, Effort, NameMatch, Reviewable, ReviewedMove, TypedName, board_and_side};
use crate::runtime::{Click, Input, Mouse, Sound};
use crate::screen::{Binding, Component, Context, Help, Lifecycle, Route, Screen, StudyPurpose};
use crate::session::{MoveTree, NodeId, Record, Script, Scriptable};
use crate::text::{FileError, Tone, words};
use crate::ui::{Chart, Form, Painter, cycle};
use autoplay::Autoplay;
use move_list::MoveList;
use saving::StudySaver;

const MAX_SIDE_WIDTH: u16 = 76;

/// A game that opens on the study board.
pub trait Studied: Reviewable + Scriptable {
    type Editor: PositionEditor<Self>;
    /// `()` for none.
    type Panel: SidePanel<Self>;

    const EXPORT: ExportDialog<StudyScreen<Self>>;
    /// Whether the names of moves have letters, so that `h` cannot stand for an arrow.
    const HAS_LETTERS: bool;

    /// A line about the position, such as the name of its opening.
    fn caption(&self) -> Option<String> {
        None
    }

    /// The game's own keys, such as those of its [`StudyScreen::panel`].
    fn study_bindings() -> Vec<Binding<StudyScreen<Self>>> {
        Vec::new()
    }
}

/// What the board is doing.
enum Mode<G: Studied> {
    /// The cursor follows the most telling mistake, until the player moves it.
    FindingMistake,
    Browsing,
    Playing(Autoplay),
    SettingUp(SettingUp<G, G::Editor>),
}

/// Where the parts were last drawn, for the mouse.
#[derive(Default)]
struct Places {
    board: Rect,
    panel: Rect,
    chart: Chart,
}

pub struct StudyScreen<G: Studied> {
    study: Study<G>,
    mode: Mode<G>,
    /// The engine, or why it does not judge this game.
    engine: Result<StudyEngine<G>, &'static str>,
    saver: StudySaver,
    title: Option<String>,
    /// The game's own panel.
    pub panel: G::Panel,
    list: MoveList,
    typed: TypedName,
    /// The legal move under the mouse, or whose name is being typed.
    aimed: Option<G::Move>,
    places: Places,
}

impl<G: Studied> StudyScreen<G> {
    pub fn open(
        script: &Script,
        purpose: StudyPurpose,
        cx: &mut Context,
    ) -> Result<Self, FileError> {
        let (mut study, game, left_out) = Study::<G>::load(script)?;
        if let (Some(cause), StudyPurpose::Review) = (game.refusal(), purpose) {
            return Err(FileError::new(&script.file, None, cause));
        }
        let mut saver = StudySaver::new::<G>(cx);
        if left_out.is_none() {
            saver.resume(script, &mut study);
        }
        let closing = script.closing.as_ref().filter(|_| script.study.is_none());
        let warning = left_out.map(|fault| fault.to_string()).or(script.recovery_notice());
        if let Some(warning) = warning.or(closing.map(|note| note.text.clone())) {
            cx.notify(Tone::Warning, warning);
        }
        saver.skip(&study);
        let mut screen = Self::new(study, &game, saver);
        screen.title = script.title.clone().or(game.title());
        if purpose == StudyPurpose::Review {
            screen.study.go_to_move(usize::MAX);
            screen.mode = Mode::FindingMistake;
        } else if script.study.is_none() && !screen.study.tree().is_annotated() {
            screen.toggle_autoplay(cx);
        }
        screen.update(cx);
        Ok(screen)
    }

    fn new(study: Study<G>, game: &G, saver: StudySaver) -> Self {
        Self {
            study,
            mode: Mode::Browsing,
            engine: game.refusal().map_or_else(|| Ok(StudyEngine::new()), Err),
            saver,
            title: None,
            panel: G::Panel::default(),
            list: MoveList::default(),
            typed: TypedName::default(),
            aimed: None,
            places: Places::default(),
        }
    }

    /// The position on the board.
    pub fn position(&self) -> &G {
        self.study.position()
    }

    /// The position at the end of the main line.
    pub fn last_position(&self) -> &G {
        let main_line = self.tree().line(NodeId::ROOT);
        self.study.position_at(main_line.last().copied().unwrap_or(NodeId::ROOT))
    }

    pub fn tree(&self) -> &MoveTree<G::Move> {
        self.study.tree()
    }

    pub fn record(&self) -> Record {
        self.study.record()
    }

    /// The study, for a change that the player makes. Whatever moved by itself stops.
    fn browse(&mut self) -> &mut Study<G> {
        self.mode = Mode::Browsing;
        self.aimed = None;
        self.typed = TypedName::default();
        &mut self.study
    }

    /// Goes to the position after this many moves of the line on the board.
    pub fn show_move(&mut self, number: usize) {
        self.browse().go_to_move(number);
    }

    fn step(&mut self, moves: isize) {
        let number = self.tree().number(self.study.cursor());
        self.browse().go_to_move(number.saturating_add_signed(moves));
    }

    fn mistakes(&self) -> impl DoubleEndedIterator<Item = (NodeId, &ReviewedMove<G>)> {
        let line = self.study.line().into_iter();
        line.filter_map(|node| Some((node, self.study.review(node).filter(|it| it.is_mistake())?)))
    }

    /// Goes to the next mistake of this line or the one before, round its ends.
    fn step_to_mistake(&mut self, direction: isize) {
        let number = |node| self.tree().number(node);
        let (here, count) = (number(self.study.cursor()), self.study.line().len() + 1);
        let distance = |node| {
            let onward = (number(node) as isize - here as isize) * direction;
            cycle(0, onward - 1, count)
        };
        let nearest = self.mistakes().map(|(node, _)| node).min_by_key(|&node| distance(node));
        if let Some(node) = nearest {
            self.browse().go_to(node);
        }
    }

    fn switch_line(&mut self, direction: isize) {
        if let Some((choices, taken)) = self.study.nearest_branch() {
            let place = choices.iter().position(|&choice| choice == taken).unwrap_or(0);
            let other = choices[cycle(place, direction, choices.len())];
            self.browse().go_to(other);
        }
    }

    /// Makes a move on the board, or says why not.
    pub fn play(&mut self, played: G::Move, cx: &mut Context) {
        match self.browse().play(played) {
            Ok(()) => {}
            Err(full @ LineError::Full) => cx.notify(Tone::Warning, format!("No room: {full}.")),
            Err(_) => cx.sound(Sound::REFUSED),
        }
    }

    fn best_move(&self) -> Option<G::Move> {
        self.engine.as_ref().ok()?.analysis()?.best_line.first().copied()
    }

    fn delete(&mut self, cx: &mut Context) {
        let moves = words::count(self.browse().delete(), "move", "moves");
        cx.notify(Tone::Warning, format!("Deleted {moves}. Press u to undo that."));
    }

    fn ask_for_comment(&mut self, cx: &mut Context) {
        let node = self.browse().cursor();
        let mut form =
            Form::new(format!("Comment on {}", panels::name_of(&self.study, node)), "keep");
        let text = form.add_text("Comment", self.tree().comment(node), "");
        let text = text.note("An empty comment is removed.").id();
        cx.open_form(form, move |screen: &mut Self, answers, _| {
            screen.study.set_comment(node, &answers.get(&text));
            Ok(())
        });
    }

    /// Goes on from `node` in the game's tab, with the players that `setup` gives.
    fn play_on_from(&mut self, node: NodeId, setup: fn(&G) -> G::Setup, cx: &mut Context) {
        self.browse();
        self.saver.save_now(&self.study, cx);
        let game = self.study.position_at(node);
        if let Some(record) = review::record_with_setup(game, setup(game)) {
            cx.navigate(Route::Play(record));
        }
    }

    fn toggle_autoplay(&mut self, cx: &mut Context) {
        let was_playing = matches!(self.mode, Mode::Playing(_));
        self.browse();
        if !was_playing {
            if self.tree().next(self.study.cursor()).is_none() {
                self.study.go_to(NodeId::ROOT);
            }
            self.mode = Mode::Playing(Autoplay::new(cx.now));
        }
    }

    /// Starts a new study once the position that was set up is ready.
    fn poll_setting_up(&mut self, cx: &mut Context) {
        let Mode::SettingUp(setting_up) = &mut self.mode else { return };
        let Some(game) = setting_up.poll() else { return };
        self.saver.save_now(&self.study, cx);
        *self = Self::new(Study::of(&game), &game, StudySaver::new::<G>(cx));
        self.study.go_to_move(usize::MAX);
        if let Ok(engine) = &mut self.engine {
            engine.is_analysing = true;
        }
    }

    fn mouse(&mut self, mouse @ Mouse { click, at }: Mouse, cx: &mut Context) {
        let pointed = self.position().move_at(self.places.board, &cx.theme, at);
        match (click, pointed) {
            _ if self.places.panel.contains(at) => {
                if let Some(played) = self.panel.input(&Input::Mouse(mouse), cx) {
                    self.play(played, cx);
                }
            }
            (Click::Wheel(rows), _) if self.list.contains(at) => self.list.scroll(rows),
            (Click::Wheel(rows), _) => self.step(rows.signum()),
            (Click::Hover, _) => {
                self.aimed = pointed.filter(|aimed| self.position().legal_moves().contains(aimed));
            }
            (Click::Left, Some(played)) => self.play(played, cx),
            (Click::Left | Click::Drag, None) => {
                if let Some(node) = self.list.node_at(at) {
                    self.browse().go_to(node);
                } else if let Some(index) = self.places.chart.point_at(at) {
                    self.browse().go_to_move(index + 1);
                }
            }
            _ => {}
        }
    }

    fn follow_mistake(&mut self) {
        let line = self.study.line();
        let is_ready =
            |engine: &StudyEngine<G>| engine.count_judged(&line, Effort::Quick) == line.len();
        if self.engine.as_ref().is_ok_and(is_ready)
            && let Some((node, _)) = self.mistakes().max_by_key(|(_, mistake)| mistake.interest())
        {
            self.study.go_to(node);
        }
    }
}

impl<G: Studied> Screen for StudyScreen<G> {
    fn bindings() -> Vec<Binding<Self>> {
        bindings::all()
    }

    fn help(&self) -> Help {
        bindings::help(self.position())
    }
}

impl<G: Studied> Component for StudyScreen<G> {
    fn minimum_size(&self) -> Size {
        Size::new(60, 16)
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        if let Mode::SettingUp(setting_up) = &mut self.mode {
            return setting_up.draw(painter, area);
        }
        let [board, side] = board_and_side::<G>(area, MAX_SIDE_WIDTH, &painter.theme);
        let analysis = self.engine.as_ref().ok().and_then(StudyEngine::analysis);
        panels::draw_board(painter, board, &self.study, analysis, self.aimed);
        self.places.board = board;
        side::draw(self, painter, side);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) {
        match (input, &mut self.mode) {
            (&Input::Mouse(mouse), Mode::SettingUp(setting_up)) => {
                setting_up.mouse(mouse, &cx.theme)
            }
            (_, Mode::SettingUp(_)) | (Input::Paste(_), _) => {}
            (&Input::Mouse(mouse), _) => self.mouse(mouse, cx),
            (Input::Key(key), _) => {
                let Some(letter) = key.lower_case().typed() else { return };
                self.mode = Mode::Browsing;
                self.aimed = None;
                match self.typed.push(letter, self.study.position()) {
                    NameMatch::None => cx.sound(Sound::REFUSED),
                    NameMatch::Prefix(aimed) => self.aimed = Some(aimed),
                    NameMatch::Whole(played) => self.play(played, cx),
                }
            }
        }
    }
}

impl<G: Studied> Lifecycle for StudyScreen<G> {
    fn update(&mut self, cx: &mut Context) {
        self.poll_setting_up(cx);
        if let Mode::Playing(autoplay) = &mut self.mode {
            if autoplay.take_step(cx.now) {
                self.study.go_to_move(self.tree().number(self.study.cursor()) + 1);
                self.aimed = None;
            }
            if self.tree().next(self.study.cursor()).is_none() {
                self.mode = Mode::Browsing;
            }
        }
        if let Ok(engine) = &mut self.engine {
            engine.update(&mut self.study, &cx.waker);
        }
        if matches!(self.mode, Mode::FindingMistake) {
            self.follow_mistake();
        }
        self.panel.update(self.study.position(), cx);
        self.saver.save_changes(&self.study, cx);
    }

    fn deadline(&self, _: Instant) -> Option<Instant> {
        let step =
            if let Mode::Playing(autoplay) = &self.mode { Some(autoplay.due()) } else { None };
        step.into_iter().chain(self.saver.retry_at()).min()
    }

    fn pause(&mut self, cx: &mut Context) {
        if matches!(self.mode, Mode::Playing(_)) {
            self.mode = Mode::Browsing;
        }
        self.saver.save_now(&self.study, cx);
    }
}
