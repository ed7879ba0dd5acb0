//! The fields of a form, and their values.

use std::ops::RangeInclusive;
use std::rc::Rc;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::runtime::{Input, Key};
use crate::ui::field::FieldFull;
use crate::ui::{Painter, TextField, cycle, fit};

/// The fields of a form as the player has left them.
#[derive(Default)]
pub struct Answers(pub(super) Vec<Field>);

/// Identifies a field whose answer is a `T`. It is only for the form that gave it out.
#[derive(Clone)]
pub struct FieldId<T> {
    pub(super) index: usize,
    pub(super) read: Rc<dyn Fn(&Value) -> T>,
}

type Condition = Box<dyn Fn(&Answers) -> bool>;

/// One row of a form.
pub struct Field {
    pub label: String,
    /// One for the field, or one for each of its choices.
    pub notes: Vec<String>,
    /// The field is left out unless this holds.
    pub visibility: Option<Condition>,
    pub value: Value,
}

pub enum Value {
    Heading,
    Button { is_pressed: bool },
    Choice { choices: Vec<String>, chosen: usize },
    Number { number: usize, range: RangeInclusive<usize>, is_typed: bool },
    Text { field: TextField, placeholder: &'static str, is_path: bool },
}

impl Answers {
    pub fn get<T>(&self, id: &FieldId<T>) -> T {
        (id.read)(&self.0[id.index].value)
    }

    /// The index of each field that is not left out.
    pub(super) fn visible(&self) -> Vec<usize> {
        let shows =
            |&index: &usize| self.0[index].visibility.as_ref().is_none_or(|test| test(self));
        (0..self.0.len()).filter(shows).collect()
    }
}

impl Field {
    pub fn is_heading(&self) -> bool {
        matches!(self.value, Value::Heading)
    }

    pub fn is_button(&self) -> bool {
        matches!(self.value, Value::Button { .. })
    }

    pub fn note(&self) -> &str {
        let chosen = if let Value::Choice { chosen, .. } = self.value { chosen } else { 0 };
        self.notes.get(chosen).or(self.notes.first()).map_or("", String::as_str)
    }

    /// Goes to the next value or the one before.
    pub fn change(&mut self, step: isize) {
        match &mut self.value {
            Value::Choice { choices, chosen } => *chosen = cycle(*chosen, step, choices.len()),
            Value::Number { number, range, is_typed } => {
                *number = number.saturating_add_signed(step).clamp(*range.start(), *range.end());
                *is_typed = false;
            }
            Value::Button { is_pressed } => *is_pressed = true,
            Value::Heading | Value::Text { .. } => {}
        }
    }

    /// Takes text, or the digits of a number, the first of which replaces it.
    pub fn edit(&mut self, input: &Input) -> Result<(), FieldFull> {
        match (&mut self.value, input) {
            (Value::Text { field, .. }, _) => return field.edit(input),
            (Value::Number { number, is_typed, .. }, Input::Key(Key::BACKSPACE)) => {
                *number /= 10;
                *is_typed = true;
            }
            (Value::Number { number, range, is_typed }, Input::Key(key)) => {
                if let Some(digit) = key.typed().and_then(|typed| typed.to_digit(10)) {
                    let kept = if std::mem::replace(is_typed, true) { 10 * *number } else { 0 };
                    *number = (kept + digit as usize).min(*range.end());
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn draw(&self, painter: &mut Painter<'_>, row: Rect, label_width: u16, selected: bool) {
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
        let label = if self.is_button() { row } else { label };
        painter.line(label, Span::styled(format!("{pointer}{}", self.label), style));
        let stepper = |text: &str| match (selected, fit(text, value.width.saturating_sub(4))) {
            (true, text) => Line::from(Span::styled(format!("‹ {text} ›"), theme.selected)),
            (false, text) => Line::from(format!("  {text}")),
        };
        match &self.value {
            Value::Choice { choices, chosen } => {
                painter.line(value, stepper(choices.get(*chosen).map_or("", String::as_str)));
            }
            Value::Number { number, .. } => painter.line(value, stepper(&number.to_string())),
            Value::Text { field, placeholder, .. } => {
                let [_, text] =
                    Layout::horizontal([Constraint::Length(2), Constraint::Fill(1)]).areas(value);
                field.draw(painter, text, placeholder, selected);
            }
            Value::Heading | Value::Button { .. } => {}
        }
    }
}
