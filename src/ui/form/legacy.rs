//! Fields that are found again by their labels, until every dialog has typed ones.

use std::ops::RangeInclusive;

use ratatui::layout::Rect;

use super::fields::Value;
use super::{Answers, Form};
use crate::ui::{Painter, TextField};

impl Form {
    pub fn update(&mut self, build: impl FnOnce(Self) -> Self) {
        *self = build(std::mem::replace(self, Self::new("", "")));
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

    pub fn number(self, label: &str, number: usize, range: RangeInclusive<usize>) -> Self {
        self.with(label, Value::Number { number, range, is_typed: false })
    }

    pub fn text(self, label: &str, value: &str, placeholder: &'static str) -> Self {
        self.with(label, Value::Text { field: TextField::new(value), placeholder, is_path: false })
    }

    /// A text field that may name a file, which Tab completes.
    pub fn path(self, label: &str, value: &str, placeholder: &'static str) -> Self {
        self.with(label, Value::Text { field: TextField::new(value), placeholder, is_path: true })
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

    /// Dims the field that was just added, except while the field `label` reads `value`.
    pub fn only_for(mut self, label: &'static str, value: &'static str) -> Self {
        if let Some(field) = self.answers.0.last_mut() {
            field.condition = Some(Box::new(move |answers| answers.text(label) == value));
        }
        self
    }

    /// Adds a picture beside the fields that follows the answers.
    pub fn preview(self, draw: impl FnMut(&Answers, &mut Painter<'_>, Rect) + 'static) -> Self {
        Self { preview: Some(Box::new(draw)), ..self }
    }

    fn with(mut self, label: &str, value: Value) -> Self {
        self.push(label, value);
        self
    }
}

impl Answers {
    /// The place of the chosen alternative.
    pub fn choice(&self, label: &str) -> usize {
        match self.find(label) {
            Some(Value::Choice { chosen, .. }) => *chosen,
            _ => 0,
        }
    }

    /// It may be under its range, if digits were rubbed out.
    pub fn number(&self, label: &str) -> usize {
        match self.find(label) {
            Some(Value::Number { number, .. }) => *number,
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
