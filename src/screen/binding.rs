//! A screen declares its keys once. Dispatch, the key bar and help all read that table.

use super::context::Context;
use super::help::HelpTable;
use crate::runtime::Key;
use crate::ui::Hint;

const KEYS: &str = "Keys";

/// What a key does to an `S`.
pub enum Action<S> {
    Simple(fn(&mut S)),
    SimpleKeyed(fn(&mut S, Key)),
    Full(fn(&mut S, &mut Context)),
    FullKeyed(fn(&mut S, Key, &mut Context)),
}

impl<S> Clone for Action<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Action<S> {}

impl<S> Action<S> {
    pub fn run(self, target: &mut S, key: Key, cx: &mut Context) {
        match self {
            Self::Full(action) => action(target, cx),
            Self::FullKeyed(action) => action(target, key, cx),
            simple => simple.run_alone(target, key),
        }
    }

    /// For the application's own keys, whose target holds the context.
    pub fn run_alone(self, target: &mut S, key: Key) {
        match self {
            Self::Simple(action) => action(target),
            Self::SimpleKeyed(action) => action(target, key),
            Self::Full(_) | Self::FullKeyed(_) => {}
        }
    }
}

/// Some keys, what they do, and when. Keys that type a character rest while a text field is open.
pub struct Binding<S> {
    keys: &'static [Key],
    label: &'static str,
    action: Action<S>,
    applies: fn(&S) -> bool,
    name: Option<&'static str>,
    explanation: Option<&'static str>,
    on_bar: fn(&S) -> bool,
    heading: &'static str,
}

impl<S> Binding<S> {
    /// `label` is a word or two for the key bar.
    pub fn new(
        keys: &'static [Key],
        label: &'static str,
        action: fn(&mut S, &mut Context),
    ) -> Self {
        Self::of(keys, label, Action::Full(action))
    }

    /// For an action that depends on which of the keys it was.
    pub fn keyed(
        keys: &'static [Key],
        label: &'static str,
        action: fn(&mut S, Key, &mut Context),
    ) -> Self {
        Self::of(keys, label, Action::FullKeyed(action))
    }

    /// For an action that needs nothing but the screen.
    pub fn simple(keys: &'static [Key], label: &'static str, action: fn(&mut S)) -> Self {
        Self::of(keys, label, Action::Simple(action))
    }

    pub fn simple_keyed(
        keys: &'static [Key],
        label: &'static str,
        action: fn(&mut S, Key),
    ) -> Self {
        Self::of(keys, label, Action::SimpleKeyed(action))
    }

    fn of(keys: &'static [Key], label: &'static str, action: Action<S>) -> Self {
        Self {
            keys,
            label,
            action,
            applies: |_| true,
            name: None,
            explanation: None,
            on_bar: |_| true,
            heading: KEYS,
        }
    }

    pub fn when(self, applies: fn(&S) -> bool) -> Self {
        Self { applies, ..self }
    }

    /// One name for all the keys, such as `←↑↓→`.
    pub fn named(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// A longer description for the help.
    pub fn explained(self, explanation: &'static str) -> Self {
        Self { explanation: Some(explanation), ..self }
    }

    /// Puts it in a table of its own in the help, after the main one.
    pub fn under(self, heading: &'static str) -> Self {
        Self { heading, ..self }
    }

    pub fn in_help_only(self) -> Self {
        self.offered(|_| false)
    }

    /// Keeps it off the key bar at other times, when all it can do is say why not.
    pub fn offered(self, on_bar: fn(&S) -> bool) -> Self {
        Self { on_bar, ..self }
    }

    fn live_keys(&self, target: &S, typing: bool) -> impl Iterator<Item = Key> {
        let keys = if (self.applies)(target) { self.keys } else { &[] };
        keys.iter().copied().filter(move |key| !typing || key.typed().is_none())
    }
}

/// A table of bindings. Earlier ones win a key, and a place on a crowded key bar.
pub struct Bindings<S>(Vec<Binding<S>>);

impl<S> Bindings<S> {
    pub fn new(bindings: Vec<Binding<S>>) -> Self {
        Self(bindings)
    }

    pub fn find(&self, target: &S, key: Key, typing: bool) -> Option<Action<S>> {
        let binding =
            self.0.iter().find(|binding| binding.live_keys(target, typing).any(|live| live == key));
        binding.map(|binding| binding.action)
    }

    pub fn hints(&self, target: &S, typing: bool) -> Vec<Hint> {
        let mut hints: Vec<Hint> = Vec::new();
        for binding in self.0.iter().filter(|binding| (binding.on_bar)(target)) {
            if let Some(key) = binding.live_keys(target, typing).next()
                && hints.iter().all(|earlier| earlier.key != key)
            {
                let hint = Hint::new(key, binding.label);
                hints
                    .push(binding.name.map_or(hint.clone(), |name| hint.named(name, binding.keys)));
            }
        }
        hints
    }

    /// Every binding as its keys and what they do, under their headings.
    pub fn reference(&self) -> Vec<HelpTable> {
        let mut tables: Vec<HelpTable> = vec![(KEYS, Vec::new())];
        for binding in &self.0 {
            let listed = || binding.keys.iter().map(Key::to_string).collect::<Vec<_>>().join(", ");
            let name = binding.name.map_or_else(listed, str::to_owned);
            let row = (name, binding.explanation.unwrap_or(binding.label).to_owned());
            match tables.iter_mut().find(|(heading, _)| *heading == binding.heading) {
                Some((_, rows)) => rows.push(row),
                None => tables.push((binding.heading, vec![row])),
            }
        }
        tables
    }
}
