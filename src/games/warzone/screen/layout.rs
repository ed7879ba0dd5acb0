//! Where each pane goes in the tab.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use super::diagram;

pub const PROMPT_ROWS: u16 = 2;
/// The columns of the console that its frame takes.
pub const CONSOLE_PADDING: u16 = 4;
/// The state diagram in its frame.
const DIAGRAM: Size = Size::new(diagram::SIZE.width + 4, diagram::SIZE.height + 2);
/// From this width on, the diagram fits beside a map.
const WIDE: u16 = 130;
/// From this width on, the sidebar is a wide one.
const MEDIUM: u16 = 110;
const WIDE_SIDEBAR: u16 = 34;
const NARROW_SIDEBAR: u16 = 22;
const CONTINENTS_WIDTH: u16 = 36;

/// The area of each pane. A pane that is not shown has an empty one.
pub struct Areas {
    pub map: Rect,
    pub sidebar: Rect,
    /// At its usual size.
    pub console: Rect,
    /// Empty where the diagram is one line.
    pub diagram: Rect,
    /// Empty where the continents go in the sidebar, or nowhere.
    pub continents: Rect,
    /// The cursor's neighbours. Empty while the player types.
    pub neighbours: Rect,
    /// The state alone, while the player points.
    pub state: Rect,
}

/// What is above the console before the territories are dealt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SetupPicture {
    Nothing,
    Title,
    Map,
}

impl Areas {
    const NONE: Self = Self {
        map: Rect::ZERO,
        sidebar: Rect::ZERO,
        console: Rect::ZERO,
        diagram: Rect::ZERO,
        continents: Rect::ZERO,
        neighbours: Rect::ZERO,
        state: Rect::ZERO,
    };

    pub fn in_game(area: Rect, is_typing: bool) -> Self {
        if is_typing { Self::while_typing(area) } else { Self::while_pointing(area) }
    }

    /// The map has the room, and the console and the state have a line each.
    fn while_pointing(area: Rect) -> Self {
        let rows = [Fill(1), Length(1), Length(PROMPT_ROWS), Length(1)];
        let [top, neighbours, _, console] = Layout::vertical(rows).areas(area);
        let [map, side] = beside_sidebar(top);
        let [sidebar, state] = Layout::vertical([Fill(1), Length(1)]).areas(side);
        Self { map, sidebar, console, neighbours, state, ..Self::NONE }
    }

    fn while_typing(area: Rect) -> Self {
        let console = Length((area.height / 5).clamp(5, 12));
        if area.width >= WIDE && area.height >= 2 * DIAGRAM.height {
            let [main, side] = Layout::horizontal([Fill(1), Length(DIAGRAM.width)]).areas(area);
            let [sidebar, diagram] =
                Layout::vertical([Fill(1), Length(DIAGRAM.height)]).areas(side);
            let [map, _, foot] =
                Layout::vertical([Fill(1), Length(PROMPT_ROWS), console]).areas(main);
            let [console, continents] =
                Layout::horizontal([Fill(1), Length(CONTINENTS_WIDTH)]).areas(foot);
            return Self { map, sidebar, console, diagram, continents, ..Self::NONE };
        }
        let [top, _, console] =
            Layout::vertical([Fill(1), Length(PROMPT_ROWS), console]).areas(area);
        let [map, sidebar] = beside_sidebar(top);
        Self { map, sidebar, console, ..Self::NONE }
    }

    /// Before the deal there is no position, so the diagram has its room unless the title needs it.
    pub fn in_setup(area: Rect, picture: SetupPicture) -> Self {
        let needed = if picture == SetupPicture::Title { WIDE } else { 2 * DIAGRAM.width };
        let fits = area.width >= needed && area.height >= DIAGRAM.height;
        let beside = Length(if fits { DIAGRAM.width } else { 0 });
        let [main, diagram] = Layout::horizontal([Fill(1), beside]).areas(area);
        let map = match picture {
            SetupPicture::Title => Self::while_typing(area).map.height,
            SetupPicture::Map => area.height / 2,
            SetupPicture::Nothing => 0,
        };
        let [map, _, console] =
            Layout::vertical([Length(map), Length(PROMPT_ROWS), Fill(1)]).areas(main);
        Self { map, console, diagram, ..Self::NONE }
    }

    /// The console at `height`, and the prompt above it. A grown console covers the continents.
    pub fn console_and_prompt(&self, height: u16) -> (Rect, Rect) {
        let usual = self.console;
        let full_width = usual.width + self.continents.width;
        let width = if height > usual.height { full_width } else { usual.width };
        let console = Rect::new(usual.x, usual.bottom() - height, width, height);
        (console, Rect::new(usual.x, console.y - PROMPT_ROWS, full_width, PROMPT_ROWS))
    }
}

fn beside_sidebar(area: Rect) -> [Rect; 2] {
    let sidebar = Length(if area.width >= MEDIUM { WIDE_SIDEBAR } else { NARROW_SIDEBAR });
    Layout::horizontal([Fill(1), sidebar]).areas(area)
}

/// The columns that the console has for its text before a map is loaded.
pub fn console_columns(room: Size) -> u16 {
    let areas = Areas::in_setup(room.into(), SetupPicture::Nothing);
    areas.console.width.saturating_sub(CONSOLE_PADDING)
}
