//! A yes-or-no question before something that cannot be undone.

use ratatui::layout::{Margin, Position, Rect};

use crate::runtime::Key;
use crate::ui::{Hint, Painter, wrap};

const WIDTH: u16 = 44;
/// Not Enter, which has just been pressed and may bounce or repeat.
const YES: Key = Key::char('y');
const NO: [Key; 3] = [Key::ESC, Key::ENTER, Key::char('n')];

/// The dialog. It takes all input until it is answered.
pub struct Confirmation {
    title: &'static str,
    question: String,
    /// What yes and no do.
    labels: [&'static str; 2],
    /// Where the buttons for no and yes were drawn.
    buttons: [Rect; 2],
}

impl Confirmation {
    pub fn new(title: &'static str, question: String, labels: [&'static str; 2]) -> Self {
        Self { title, question, labels, buttons: Default::default() }
    }

    /// The answer that `key` gives, if any.
    pub fn answer(key: Key) -> Option<bool> {
        (key == YES || NO.contains(&key)).then_some(key == YES)
    }

    /// The key that a click on one of the buttons stands for.
    pub fn key_at(&self, at: Position) -> Option<Key> {
        let button = self.buttons.iter().position(|button| button.contains(at))?;
        Some([Key::ENTER, YES][button])
    }

    pub fn hints(&self) -> Vec<Hint> {
        vec![Hint::new(YES, self.labels[0]), Hint::new(Key::ESC, self.labels[1])]
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, room: Rect) {
        let rows = wrap(&self.question, WIDTH).len().min(room.height.into()) as u16;
        let inside = painter.dialog(room, self.title, WIDTH, rows + 2);
        painter.paragraph(inside.inner(Margin::new(0, 1)), &self.question, painter.theme.text);
        let [yes, no] = self.labels;
        self.buttons = painter.buttons(inside, [format!(" Enter {no} "), format!(" y {yes} ")]);
    }
}
