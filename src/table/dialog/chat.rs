//! The whole chat, and the line being typed.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use super::Action;
use crate::runtime::{Click, Input, Key, Mouse};
use crate::screen::keys;
use crate::table::member::{LongRemark, MAX_REMARK_CHARACTERS, Member};
use crate::ui::{Hint, Log, Painter, TextField};

const LEAST_ROWS: u16 = 7;

pub struct ChatDialog {
    member: Member,
    log: Log,
    field: TextField,
    refusal: Option<LongRemark>,
    area: Rect,
}

impl ChatDialog {
    pub fn new(member: Member) -> Self {
        let (log, field) = Default::default();
        Self { member, log, field, refusal: None, area: Rect::ZERO }
    }

    pub fn hints() -> Vec<Hint> {
        let pages = Hint::new(Key::PAGE_UP, "earlier").named("PgUp PgDn", keys::PAGES);
        vec![Hint::new(Key::ENTER, "send"), pages, Hint::new(Key::ESC, "close")]
    }

    pub fn input(&mut self, input: &Input) -> Option<Action> {
        match *input {
            Input::Key(Key::ESC) => return Some(Action::Close),
            Input::Key(Key::ENTER) => {
                self.refusal = self.member.say(self.field.value()).err();
                return self.refusal.is_none().then_some(Action::Close);
            }
            Input::Key(key) if keys::PAGES.contains(&key) => {
                self.log.scroll_pages(keys::direction(key).1);
            }
            Input::Mouse(Mouse { click: Click::Wheel(rows), .. }) => self.log.scroll(rows),
            Input::Mouse(Mouse { click: Click::Left, at }) if !self.area.contains(at) => {
                return Some(Action::Close);
            }
            Input::Mouse(_) => {}
            Input::Key(_) | Input::Paste(_) => self.edit(input),
        }
        None
    }

    fn edit(&mut self, input: &Input) {
        let mut edited = self.field.clone();
        let fits =
            edited.edit(input).is_ok() && edited.value().chars().count() <= MAX_REMARK_CHARACTERS;
        self.refusal = (!fits).then_some(LongRemark);
        if fits {
            self.field = edited;
        }
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, room: Rect) {
        let rows = LEAST_ROWS.max(room.height / 3);
        [_, self.area] = Layout::vertical([Fill(1), Length(rows)]).areas(room);
        painter.fill(self.area, Style::new());
        let title = self.refusal.as_ref().map_or("Chat".to_owned(), ToString::to_string);
        let inside = painter.text_panel(self.area, &title, true);
        let [lines, last] = Layout::vertical([Fill(1), Length(1)]).areas(inside);
        self.log.draw(painter, lines, self.member.table().chat.iter().rev());
        let [prompt, field] = Layout::horizontal([Length(2), Fill(1)]).areas(last);
        painter.line(prompt, Span::styled("›", painter.theme.accent));
        self.field.draw(painter, field, "a message to everyone", true);
    }
}
