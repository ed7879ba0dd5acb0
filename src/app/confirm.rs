//! A yes-or-no question before something that cannot be undone. It takes all input until answered.

use std::any::Any;

use ratatui::layout::{Margin, Rect};

use super::context::Request;
use super::{App, Context, Screen, keys};
use crate::runtime::{Click, Input, Key, Mouse};
use crate::ui::{Hint, Painter, wrap};

const WIDTH: u16 = 44;
/// Not Enter, which has just been pressed and may bounce or repeat.
const YES: Key = Key::char('y');
const NO: [Key; 3] = [Key::ESC, Key::ENTER, Key::char('n')];

type Answered = Box<dyn FnOnce(&mut dyn Any, bool, &mut Context)>;

pub(super) struct Confirmation {
    title: &'static str,
    question: String,
    /// What yes and no do.
    labels: [&'static str; 2],
    answered: Answered,
    /// Where the buttons for no and yes were drawn.
    buttons: [Rect; 2],
    /// The key that runs the rest of a console's pasted lines, which wait for the answer.
    pub postponed: Option<Key>,
}

impl Confirmation {
    pub fn new<S: Screen>(
        title: &'static str,
        question: String,
        labels: [&'static str; 2],
        answered: impl FnOnce(&mut S, bool, &mut Context) + 'static,
    ) -> Self {
        let answered: Answered = Box::new(move |screen, agreed, cx| {
            if let Some(screen) = screen.downcast_mut() {
                answered(screen, agreed, cx);
            }
        });
        Self { title, question, labels, answered, buttons: Default::default(), postponed: None }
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

impl App {
    /// Gives an input to the open confirmation. A dialog beneath it stays open after a no.
    pub(super) fn route_to_confirmation(&mut self, input: &Input) {
        let Some(confirmation) = &self.confirmation else { return };
        let key = match *input {
            Input::Key(key) => Some(key.lower_case()),
            Input::Mouse(Mouse { click: Click::Left, at }) => {
                let button = confirmation.buttons.iter().position(|button| button.contains(at));
                button.map(|button| [Key::ENTER, YES][button]).or(self.key_bar.key_at(at))
            }
            _ => None,
        };
        let Some(key) = key else { return };
        if keys::QUIT.contains(&key) || keys::SUSPEND.contains(&key) {
            self.press_own(key);
        } else if let Some(confirmation) =
            self.confirmation.take_if(|_| key == YES || NO.contains(&key))
        {
            if key == YES {
                self.overlay = None;
            }
            let screen = self.tabs[self.current].open(&mut self.cx).as_any();
            (confirmation.answered)(screen, key == YES, &mut self.cx);
            self.cx.requests.extend(confirmation.postponed.map(Request::Press));
        }
    }
}
