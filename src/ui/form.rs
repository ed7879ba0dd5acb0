//! A dialog of labelled fields: options, a new game, a file name.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Hint, Painter, Scroll, TextField, cycle, fit, width};
use crate::runtime::{Click, Input, Key, Mouse};

const WIDTH: u16 = 52;
const PREVIEW_WIDTH: u16 = 72;
const NOTE_ROWS: u16 = 2;

type Preview = Box<dyn FnMut(&Answers, &mut Painter<'_>, Rect)>;

/// A form, built field by field. Each field is found again by its label.
pub struct Form {
    title: String,
    accept: &'static str,
    answers: Answers,
    selected: usize,
    refusal: Option<String>,
    preview: Option<Preview>,
    scroll: Scroll,
    values_x: u16,
}

/// The fields of a form as the player has left them.
#[derive(Default)]
pub struct Answers(Vec<Field>);

struct Field {
    label: String,
    /// One for the field, or one for each of its choices.
    notes: Vec<String>,
    value: Value,
}

enum Value {
    Heading,
    Choice { choices: Vec<String>, chosen: usize },
    Text { field: TextField, placeholder: &'static str },
}

/// How a form ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormEvent {
    Accepted,
    Cancelled,
}

impl Answers {
    /// The place of the chosen alternative.
    pub fn choice(&self, label: &str) -> usize {
        match self.find(label) {
            Some(Value::Choice { chosen, .. }) => *chosen,
            _ => 0,
        }
    }

    pub fn switch(&self, label: &str) -> bool {
        self.choice(label) == 1
    }

    pub fn text(&self, label: &str) -> &str {
        match self.find(label) {
            Some(Value::Text { field, .. }) => field.value().trim(),
            Some(Value::Choice { choices, chosen }) => {
                choices.get(*chosen).map_or("", String::as_str)
            }
            _ => "",
        }
    }

    fn find(&self, label: &str) -> Option<&Value> {
        let field = self.0.iter().find(|field| field.label == label && !field.is_heading());
        debug_assert!(field.is_some(), "the form has no field {label}");
        field.map(|field| &field.value)
    }
}

impl Field {
    fn is_heading(&self) -> bool {
        matches!(self.value, Value::Heading)
    }

    fn note(&self) -> &str {
        let chosen = if let Value::Choice { chosen, .. } = self.value { chosen } else { 0 };
        self.notes.get(chosen).or(self.notes.first()).map_or("", String::as_str)
    }
}

impl Form {
    /// `accept` says what Enter does, such as "start".
    pub fn new(title: impl Into<String>, accept: &'static str) -> Self {
        let (answers, refusal, preview, scroll) = Default::default();
        Self {
            title: title.into(),
            accept,
            answers,
            selected: 0,
            refusal,
            preview,
            scroll,
            values_x: 0,
        }
    }

    pub fn heading(self, label: &str) -> Self {
        self.with(label, Value::Heading)
    }

    pub fn choice<T: ToString>(
        self,
        label: &str,
        choices: impl IntoIterator<Item = T>,
        chosen: usize,
    ) -> Self {
        let choices: Vec<_> = choices.into_iter().map(|choice| choice.to_string()).collect();
        let chosen = chosen.min(choices.len().saturating_sub(1));
        self.with(label, Value::Choice { choices, chosen })
    }

    pub fn switch(self, label: &str, on: bool) -> Self {
        self.choice(label, ["off", "on"], on.into())
    }

    pub fn text(self, label: &str, value: &str, placeholder: &'static str) -> Self {
        self.with(label, Value::Text { field: TextField::new(value), placeholder })
    }

    /// Explains the field that was just added, while it is selected.
    pub fn note(self, note: impl Into<String>) -> Self {
        self.notes([note])
    }

    /// Explains each alternative of the choice that was just added.
    pub fn notes(mut self, notes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        if let Some(field) = self.answers.0.last_mut() {
            field.notes = notes.into_iter().map(Into::into).collect();
        }
        self
    }

    /// Adds a picture beside the fields that follows the answers.
    pub fn preview(self, draw: impl FnMut(&Answers, &mut Painter<'_>, Rect) + 'static) -> Self {
        Self { preview: Some(Box::new(draw)), ..self }
    }

    fn with(mut self, label: &str, value: Value) -> Self {
        self.answers.0.push(Field { label: label.to_owned(), notes: Vec::new(), value });
        self.selected = self.answers.0.iter().position(|field| !field.is_heading()).unwrap_or(0);
        self
    }

    pub fn answers(&self) -> &Answers {
        &self.answers
    }

    /// Says why the answers were not taken.
    pub fn refuse(&mut self, reason: String) {
        self.refusal = Some(reason);
    }

    pub fn is_typing(&self) -> bool {
        matches!(self.answers.0.get(self.selected), Some(Field { value: Value::Text { .. }, .. }))
    }

    pub fn hints(&self) -> Vec<Hint> {
        let choose = (self.answers.0.len() > 1).then(|| Hint::new(Key::DOWN, "choose").named("↑↓"));
        let change = (!self.is_typing()).then(|| Hint::new(Key::RIGHT, "change").named("←→"));
        let ends = [Hint::new(Key::ENTER, self.accept), Hint::new(Key::ESC, "cancel")];
        choose.into_iter().chain(change).chain(ends).collect()
    }

    pub fn input(&mut self, input: &Input) -> Option<FormEvent> {
        let letter = |key: Key, c: char| !self.is_typing() && key == Key::char(c);
        match *input {
            Input::Key(Key::ENTER) => return Some(FormEvent::Accepted),
            Input::Key(Key::ESC) => return Some(FormEvent::Cancelled),
            Input::Key(key) if matches!(key, Key::UP | Key::BACK_TAB) || letter(key, 'k') => {
                self.select(-1)
            }
            Input::Key(key) if matches!(key, Key::DOWN | Key::TAB) || letter(key, 'j') => {
                self.select(1)
            }
            Input::Mouse(mouse) => self.point(mouse),
            _ if self.is_typing() => self.edit(input),
            Input::Key(key) if key == Key::LEFT || letter(key, 'h') => self.change(-1),
            Input::Key(key) if matches!(key, Key::RIGHT | Key::SPACE) || letter(key, 'l') => {
                self.change(1)
            }
            _ => {}
        }
        None
    }

    fn select(&mut self, step: isize) {
        let fields = &self.answers.0;
        let mut onward =
            (1..=fields.len() as isize).map(|n| cycle(self.selected, n * step, fields.len()));
        self.selected = onward.find(|&index| !fields[index].is_heading()).unwrap_or(0);
    }

    fn change(&mut self, step: isize) {
        if let Some(Field { value: Value::Choice { choices, chosen }, .. }) =
            self.answers.0.get_mut(self.selected)
        {
            *chosen = cycle(*chosen, step, choices.len());
            self.refusal = None;
        }
    }

    fn edit(&mut self, input: &Input) {
        if let Some(Field { value: Value::Text { field, .. }, .. }) =
            self.answers.0.get_mut(self.selected)
        {
            self.refusal = field.edit(input).err();
        }
    }

    fn point(&mut self, Mouse { click, at }: Mouse) {
        match (click, self.scroll.row_at(at)) {
            (Click::Wheel(rows), _) => self.select(rows.signum()),
            (Click::Left, Some(row)) if !self.answers.0[row].is_heading() => {
                self.selected = row;
                if at.x >= self.values_x {
                    self.change(if at.x < self.values_x + 2 { -1 } else { 1 });
                }
            }
            _ => {}
        }
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, room: Rect) {
        let rows = self.answers.0.len() as u16 + NOTE_ROWS + 2;
        let inside = match self.preview {
            Some(_) => painter.dialog(room, &self.title, WIDTH + PREVIEW_WIDTH, rows.max(26)),
            None => painter.dialog(room, &self.title, WIDTH, rows),
        };
        let gap = Constraint::Length((inside.height >= rows).into());
        let [_, mut list, _, note] =
            Layout::vertical([gap, Constraint::Fill(1), gap, Constraint::Length(NOTE_ROWS)])
                .areas(inside);
        if let Some(preview) = &mut self.preview {
            let [fields, picture] = Layout::horizontal([Constraint::Fill(2), Constraint::Fill(3)])
                .spacing(2)
                .areas(list);
            preview(&self.answers, painter, picture);
            list = fields;
        }

        let labelled = self.answers.0.iter().filter(|field| !field.is_heading());
        let label_width = labelled.map(|field| width(&field.label)).max().unwrap_or(0) + 4;
        self.values_x = list.x + label_width;
        let shown = self.scroll.window(list, self.answers.0.len(), Some(self.selected));
        for (row, index) in list.rows().zip(shown) {
            self.answers.0[index].draw(painter, row, label_width, index == self.selected);
        }
        self.scroll.draw_bar(painter);
        match (&self.refusal, self.answers.0.get(self.selected)) {
            (Some(refusal), _) => painter.paragraph(note, refusal, painter.theme.error),
            (None, field) => {
                painter.paragraph(note, field.map_or("", Field::note), painter.theme.muted)
            }
        };
    }
}

impl Field {
    fn draw(&self, painter: &mut Painter<'_>, row: Rect, label_width: u16, selected: bool) {
        let theme = painter.theme;
        if self.is_heading() {
            let rule = Span::styled("─".repeat(row.width.into()), theme.border);
            return painter
                .line(row, vec![Span::styled(&self.label, theme.muted), " ".into(), rule]);
        }
        let [label, value] =
            Layout::horizontal([Constraint::Length(label_width), Constraint::Fill(1)]).areas(row);
        let (pointer, style) =
            if selected { ("▸ ", theme.heading) } else { ("  ", Style::new()) };
        painter.line(label, Span::styled(format!("{pointer}{}", self.label), style));
        match &self.value {
            Value::Choice { choices, chosen } => {
                let choice = fit(
                    choices.get(*chosen).map_or("", String::as_str),
                    value.width.saturating_sub(4),
                );
                let line = match selected {
                    true => Line::from(Span::styled(format!("‹ {choice} ›"), theme.selected)),
                    false => Line::from(format!("  {choice}")),
                };
                painter.line(value, line);
            }
            Value::Text { field, placeholder } => {
                let [_, text] =
                    Layout::horizontal([Constraint::Length(2), Constraint::Fill(1)]).areas(value);
                field.draw(painter, text, placeholder, selected);
            }
            Value::Heading => {}
        }
    }
}
