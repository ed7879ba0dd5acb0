//! The help page: a screen's rules, keys and commands, scrolling in a dialog.

use std::ops::ControlFlow;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::runtime::{Click, Input, Key, Mouse};
use crate::screen::{BoundScreen, Help, HelpTable, keys};
use crate::ui::{Hint, Painter, Scroll, Theme, width, wrap};

const WIDTH: u16 = 88;

pub struct HelpPage {
    title: String,
    help: Help,
    scroll: Scroll,
}

impl HelpPage {
    pub fn new(title: &str, screen: &BoundScreen, everywhere: Vec<HelpTable>) -> Self {
        let mut help = screen.help();
        help.tables = [screen.key_reference(), help.tables, everywhere].concat();
        help.tables.retain(|(_, rows)| !rows.is_empty());
        Self { title: format!("{title} help"), help, scroll: Scroll::default() }
    }

    pub fn hints() -> Vec<Hint> {
        let pages = Hint::new(Key::PAGE_DOWN, "page").named("PgUp PgDn", keys::PAGES);
        vec![
            Hint::new(Key::DOWN, "scroll").named("↑↓", keys::UP_DOWN),
            pages,
            Hint::new(Key::ESC, "close"),
        ]
    }

    /// `Break` closes the page.
    pub fn input(&mut self, input: &Input) -> ControlFlow<()> {
        let rows = match *input {
            Input::Key(Key::ESC | Key::ENTER) => return ControlFlow::Break(()),
            Input::Key(Key::HOME) => isize::MIN,
            Input::Key(Key::END) => isize::MAX,
            Input::Key(Key::PAGE_UP) => -self.scroll.page(),
            Input::Key(Key::PAGE_DOWN | Key::SPACE) => self.scroll.page(),
            Input::Key(key) => keys::direction(key).1,
            Input::Mouse(Mouse { click: Click::Wheel(rows), .. }) => rows,
            Input::Mouse(Mouse { click: Click::Left, at }) if !self.scroll.contains(at) => {
                return ControlFlow::Break(());
            }
            _ => 0,
        };
        self.scroll.by(rows);
        ControlFlow::Continue(())
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let columns = WIDTH.min(area.width.saturating_sub(4));
        let lines = lay_out(&self.help, columns, &painter.theme);
        let inside = painter.dialog(
            area,
            &self.title,
            columns,
            u16::try_from(lines.len()).unwrap_or(u16::MAX),
        );
        let shown = self.scroll.window(inside, lines.len(), None);
        painter.lines(inside, lines.into_iter().skip(shown.start));
        self.scroll.draw_bar(painter);
    }
}

/// The aim of the game and its keys come first, as they are all that most readers want.
fn lay_out<'a>(help: &'a Help, columns: u16, theme: &Theme) -> Vec<Line<'a>> {
    let prose = |text| wrap(text, columns).into_iter().map(Line::from);
    let (aim, details) = help.rules.split_once("\n\n").unwrap_or((&help.rules, ""));
    let mut tables = help.tables.iter().map(|table| lay_out_table(table, columns, theme));
    let mut lines = Vec::from_iter(prose(aim).chain(tables.next().unwrap_or_default()));
    if !details.is_empty() {
        lines.extend([Line::default(), Line::from(Span::styled("In detail", theme.heading))]);
        lines.extend(prose(details));
    }
    lines.extend(tables.flatten());
    lines
}

fn lay_out_table<'a>((heading, rows): &'a HelpTable, columns: u16, theme: &Theme) -> Vec<Line<'a>> {
    let mut lines = vec![Line::default(), Line::from(Span::styled(*heading, theme.heading))];
    let indent = (rows.iter().map(|(term, _)| width(term)).max().unwrap_or(0) + 4).min(columns / 2);
    for (term, meaning) in rows {
        let mut term = format!("  {term}");
        if width(&term) >= indent {
            lines.push(Span::styled(std::mem::take(&mut term), theme.text.bold()).into());
        }
        for row in wrap(meaning, columns - indent) {
            let gap = " ".repeat((indent - width(&term)).into());
            lines.push(
                vec![
                    Span::styled(std::mem::take(&mut term), theme.text.bold()),
                    gap.into(),
                    row.into(),
                ]
                .into(),
            );
        }
    }
    lines
}
