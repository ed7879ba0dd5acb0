//! A dialog of labelled fields: options, a new game, a file name.

mod builder;
mod fields;

use std::path::is_separator;

use ratatui::layout::{Constraint, Layout, Rect};

pub use builder::FieldBuilder;
pub use fields::{Answers, FieldId};

use super::field::Completion;
use super::{Hint, Painter, Scroll, cycle, width};
use crate::runtime::{Click, Input, Key, Mouse};
use crate::text::words;
use fields::{Field, Value};

const WIDTH: u16 = 52;
const PREVIEW_WIDTH: u16 = 72;
/// What the fields keep beside a preview.
const MIN_FIELDS_WIDTH: u16 = 30;
const NOTE_ROWS: u16 = 2;
/// More completions than the note has room for.
const MAX_LISTED: usize = 60;

type Preview = Box<dyn FnMut(&Answers, &mut Painter<'_>, Rect)>;

/// A form, built field by field. Each gives an id by which its answer is read.
pub struct Form {
    title: String,
    accept: &'static str,
    answers: Answers,
    selected: usize,
    refusal: Option<String>,
    /// The names that Tab could not choose between, shown until the next input.
    candidates: Option<String>,
    preview: Option<Preview>,
    scroll: Scroll,
    values_x: u16,
    /// The most rows that it has had, so that its top stays put when fields are left out.
    most_rows: u16,
    /// Where the buttons that accept and cancel were drawn.
    buttons: [Rect; 2],
}

/// How a form ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormEvent {
    Accepted,
    Cancelled,
}

impl Form {
    /// `accept` says what Enter does, such as "start".
    pub fn new(title: impl Into<String>, accept: &'static str) -> Self {
        Self {
            title: title.into(),
            accept,
            answers: Answers::default(),
            selected: 0,
            refusal: None,
            candidates: None,
            preview: None,
            scroll: Scroll::default(),
            values_x: 0,
            most_rows: 0,
            buttons: [Rect::ZERO; 2],
        }
    }

    pub fn answers(&self) -> &Answers {
        &self.answers
    }

    /// Says why the answers were not taken.
    pub fn refuse(&mut self, reason: String) {
        self.refusal = Some(reason);
        for field in &mut self.answers.0 {
            if let Value::Button { is_pressed } = &mut field.value {
                *is_pressed = false;
            }
        }
    }

    pub fn is_typing(&self) -> bool {
        matches!(self.answers.0.get(self.selected), Some(Field { value: Value::Text { .. }, .. }))
    }

    fn is_on_button(&self) -> bool {
        self.answers.0.get(self.selected).is_some_and(Field::is_button)
    }

    pub fn hints(&self) -> Vec<Hint> {
        let choose = (self.answers.0.len() > 1)
            .then(|| Hint::new(Key::DOWN, "choose").named("↑↓", &[Key::UP]));
        let change = (!self.is_typing() && !self.is_on_button())
            .then(|| Hint::new(Key::RIGHT, "change").named("←→", &[Key::LEFT]));
        let complete = self.tab_completes().then(|| Hint::new(Key::TAB, "complete"));
        let enter = if self.is_on_button() { "open" } else { self.accept };
        let ends = [Hint::new(Key::ENTER, enter), Hint::new(Key::ESC, "cancel")];
        choose.into_iter().chain(change).chain(complete).chain(ends).collect()
    }

    pub fn input(&mut self, input: &Input) -> Option<FormEvent> {
        if !input.is_hover() {
            self.candidates = None;
        }
        let letter = |key: Key, c: char| !self.is_typing() && key == Key::char(c);
        match *input {
            Input::Key(Key::ENTER) if self.is_on_button() => self.change(1),
            Input::Key(Key::ENTER) => return Some(FormEvent::Accepted),
            Input::Key(Key::ESC) => return Some(FormEvent::Cancelled),
            Input::Key(Key::TAB) if self.tab_completes() => self.complete(),
            Input::Key(key) if matches!(key, Key::UP | Key::BACK_TAB) || letter(key, 'k') => {
                self.select(-1)
            }
            Input::Key(key) if matches!(key, Key::DOWN | Key::TAB) || letter(key, 'j') => {
                self.select(1)
            }
            Input::Mouse(mouse @ Mouse { click, at }) => {
                match (click, self.buttons.iter().position(|button| button.contains(at))) {
                    (Click::Left, Some(button)) => {
                        return Some([FormEvent::Accepted, FormEvent::Cancelled][button]);
                    }
                    _ => self.mouse_input(mouse),
                }
            }
            _ if self.is_typing() => self.edit(input),
            Input::Key(key) if key == Key::LEFT || letter(key, 'h') => self.change(-1),
            Input::Key(key) if matches!(key, Key::RIGHT | Key::SPACE) || letter(key, 'l') => {
                self.change(1)
            }
            _ => self.edit(input),
        }
        let is_pressed = |field: &Field| matches!(field.value, Value::Button { is_pressed: true });
        self.answers.0.iter().any(is_pressed).then_some(FormEvent::Accepted)
    }

    /// In an empty path field among others, Tab moves on as usual.
    fn tab_completes(&self) -> bool {
        match self.answers.0.get(self.selected).map(|field| &field.value) {
            Some(Value::Text { field, is_path: true, .. }) => {
                !field.is_empty() || self.answers.0.len() == 1
            }
            _ => false,
        }
    }

    fn complete(&mut self) {
        let Value::Text { field, .. } = &mut self.answers.0[self.selected].value else { return };
        self.refusal = None;
        match field.complete(0, words::path_completions(field.value()), "") {
            Completion::Extended => {}
            Completion::Unchanged => self.select(1),
            Completion::Ambiguous(paths) => {
                let folder =
                    paths[0].trim_end_matches('/').rfind(is_separator).map_or(0, |at| at + 1);
                let names: Vec<_> =
                    paths.iter().filter_map(|path| path.get(folder..)).take(MAX_LISTED).collect();
                self.candidates = Some(format!("{} matches: {}", paths.len(), names.join(", ")));
            }
        }
    }

    fn select(&mut self, step: isize) {
        let (fields, visible) = (&self.answers.0, self.answers.visible());
        let mut onward =
            (1..=fields.len() as isize).map(|n| cycle(self.selected, n * step, fields.len()));
        self.selected = onward
            .find(|index| visible.contains(index) && !fields[*index].is_heading())
            .unwrap_or(0);
    }

    fn change(&mut self, step: isize) {
        if let Some(field) = self.answers.0.get_mut(self.selected) {
            field.change(step);
        }
        self.refusal = None;
    }

    fn edit(&mut self, input: &Input) {
        self.refusal = self
            .answers
            .0
            .get_mut(self.selected)
            .and_then(|field| Some(field.edit(input).err()?.to_string()));
    }

    fn mouse_input(&mut self, Mouse { click, at }: Mouse) {
        let field = self.scroll.row_at(at).and_then(|row| self.answers.visible().get(row).copied());
        match (click, field) {
            (Click::Wheel(rows), _) => self.select(rows.signum()),
            (Click::Left, Some(row)) if !self.answers.0[row].is_heading() => {
                self.selected = row;
                if at.x >= self.values_x || self.is_on_button() {
                    self.change(if at.x < self.values_x + 2 { -1 } else { 1 });
                }
            }
            _ => {}
        }
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, room: Rect) {
        let visible = self.answers.visible();
        let rows = visible.len() as u16 + NOTE_ROWS + 2;
        let inside = match self.preview {
            Some(_) => painter.dialog(room, &self.title, WIDTH + PREVIEW_WIDTH, rows.max(26)),
            None => {
                self.most_rows = self.most_rows.max(rows);
                let spare = self.most_rows.min(room.height.saturating_sub(2)).saturating_sub(rows);
                let room = Rect { height: room.height - spare, ..room };
                painter.dialog(room, &self.title, WIDTH, rows)
            }
        };
        let labels = [format!(" Enter {} ", self.accept), " Esc cancel ".to_owned()];
        self.buttons = painter.buttons(inside, labels);
        let gap = Constraint::Length((inside.height >= rows).into());
        let [_, mut list, _, note] =
            Layout::vertical([gap, Constraint::Fill(1), gap, Constraint::Length(NOTE_ROWS)])
                .areas(inside);
        if let Some(preview) = &mut self.preview {
            let beside_preview = Constraint::Length((list.width * 2 / 5).max(MIN_FIELDS_WIDTH));
            let [fields, picture] =
                Layout::horizontal([beside_preview, Constraint::Fill(1)]).spacing(2).areas(list);
            preview(&self.answers, painter, picture);
            list = fields;
        }

        let labelled =
            self.answers.0.iter().filter(|field| !field.is_heading() && !field.is_button());
        let label_width = labelled.map(|field| width(&field.label)).max().unwrap_or(0) + 4;
        self.values_x = list.x + label_width;
        let shown =
            self.scroll.window(list, visible.len(), visible.binary_search(&self.selected).ok());
        for (row, &index) in list.rows().zip(&visible[shown]) {
            self.answers.0[index].draw(painter, row, label_width, index == self.selected);
        }
        self.scroll.draw_bar(painter);
        let field = self.answers.0.get(self.selected);
        match (&self.refusal, &self.candidates) {
            (Some(refusal), _) => painter.paragraph(note, refusal, painter.theme.error),
            (None, Some(names)) => painter.paragraph(note, names, painter.theme.text),
            (None, None) => {
                painter.paragraph(note, field.map_or("", Field::note), painter.theme.muted)
            }
        };
    }
}
