//! Adding fields to a form.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::rc::Rc;

use ratatui::layout::Rect;

use super::Form;
use super::fields::{Answers, Field, FieldId, Value};
use crate::ui::{Painter, TextField};

/// A field that has just been added.
pub struct FieldBuilder<'a, T> {
    field: &'a mut Field,
    id: FieldId<T>,
}

impl Form {
    pub fn add_heading(&mut self, label: &str) {
        self.push(label, Value::Heading);
    }

    /// One of `values`, each shown as `name` gives it. It starts on `chosen`, or else on the first.
    pub fn add_choice<T: Clone + PartialEq + 'static, N: Display>(
        &mut self,
        label: &str,
        values: impl IntoIterator<Item = T>,
        chosen: T,
        name: impl Fn(&T) -> N,
    ) -> FieldBuilder<'_, T> {
        let values: Vec<T> = values.into_iter().collect();
        let value = Value::Choice {
            choices: values.iter().map(|value| name(value).to_string()).collect(),
            chosen: values.iter().position(|value| *value == chosen).unwrap_or(0),
        };
        self.add(label, value, move |value| match value {
            Value::Choice { chosen: index, .. } => values.get(*index).unwrap_or(&chosen).clone(),
            _ => chosen.clone(),
        })
    }

    /// A row that ends the form when it is chosen. The answer says whether it was.
    pub fn add_button(&mut self, label: &str) -> FieldBuilder<'_, bool> {
        let read = |value: &Value| matches!(value, Value::Button { is_pressed: true });
        self.add(label, Value::Button { is_pressed: false }, read)
    }

    pub fn add_switch(&mut self, label: &str, on: bool) -> FieldBuilder<'_, bool> {
        self.add_choice(label, [false, true], on, |&on| if on { "on" } else { "off" })
    }

    /// The answer may be under `range`, if digits were deleted.
    pub fn add_number(
        &mut self,
        label: &str,
        number: usize,
        range: RangeInclusive<usize>,
    ) -> FieldBuilder<'_, usize> {
        self.add(
            label,
            Value::Number { number, range, is_typed: false },
            move |value| match value {
                Value::Number { number: answer, .. } => *answer,
                _ => number,
            },
        )
    }

    /// The answer is trimmed.
    pub fn add_text(
        &mut self,
        label: &str,
        text: &str,
        placeholder: &'static str,
    ) -> FieldBuilder<'_, String> {
        self.add(
            label,
            Value::Text { field: TextField::new(text), placeholder, is_path: false },
            read_text,
        )
    }

    /// A text field that may name a file, which Tab completes.
    pub fn add_path(
        &mut self,
        label: &str,
        text: &str,
        placeholder: &'static str,
    ) -> FieldBuilder<'_, String> {
        self.add(
            label,
            Value::Text { field: TextField::new(text), placeholder, is_path: true },
            read_text,
        )
    }

    /// A field that was added earlier, for a condition on a later one.
    pub fn field<T: Clone>(&mut self, id: &FieldId<T>) -> FieldBuilder<'_, T> {
        FieldBuilder { field: &mut self.answers.0[id.index], id: id.clone() }
    }

    /// Puts a picture beside the fields that follows the answers.
    pub fn set_preview(&mut self, draw: impl FnMut(&Answers, &mut Painter<'_>, Rect) + 'static) {
        self.preview = Some(Box::new(draw));
    }

    fn add<T>(
        &mut self,
        label: &str,
        value: Value,
        read: impl Fn(&Value) -> T + 'static,
    ) -> FieldBuilder<'_, T> {
        let index = self.answers.0.len();
        self.push(label, value);
        FieldBuilder {
            field: &mut self.answers.0[index],
            id: FieldId { index, read: Rc::new(read) },
        }
    }

    pub(super) fn push(&mut self, label: &str, value: Value) {
        let fields = &mut self.answers.0;
        let (label, notes) = (label.to_owned(), Vec::new());
        fields.push(Field { label, notes, visibility: None, value });
        self.selected = fields.iter().position(|field| !field.is_heading()).unwrap_or(0);
    }
}

fn read_text(value: &Value) -> String {
    match value {
        Value::Text { field, .. } => field.value().trim().to_owned(),
        _ => String::new(),
    }
}

impl<T> FieldBuilder<'_, T> {
    /// Explains the field while it is selected.
    pub fn note(self, note: impl Into<String>) -> Self {
        self.notes([note])
    }

    /// Explains each alternative of a choice.
    pub fn notes(self, notes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.field.notes = notes.into_iter().map(Into::into).collect();
        self
    }

    /// Leaves the field out except while `applies` holds, which may depend only on other fields.
    pub fn shown_if(self, applies: impl Fn(&Answers) -> bool + 'static) -> Self {
        self.field.visibility = Some(Box::new(applies));
        self
    }

    pub fn id(self) -> FieldId<T> {
        self.id
    }
}
