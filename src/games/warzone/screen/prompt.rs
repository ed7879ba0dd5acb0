//! The two lines under the map: what is chosen, what it would do, and what to press.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::WarzoneScreen;
use super::draft::Draft;
use super::mouse::{Button, Buttons};
use super::phrases::{self, Phrases};
use super::playback::Playback;
use super::step::Step;
use crate::games::warzone::engine::{DealtGame, percent};
use crate::games::warzone::machine::State;
use crate::games::warzone::map::TerritoryId;
use crate::ui::{Painter, width};

/// From this width on, the odds come with the defender's pool.
const ROOMY: u16 = 110;

struct Prompt<'p, 'a> {
    painter: &'p mut Painter<'a>,
    buttons: &'p mut Buttons,
    /// What is left of each line.
    upper: Rect,
    lower: Rect,
}

pub fn draw(screen: &WarzoneScreen, painter: &mut Painter<'_>, area: Rect, buttons: &mut Buttons) {
    let [upper, lower] = Layout::vertical([Length(1); 2]).areas(area);
    if let Some(running) = &screen.tournament {
        return running.draw(painter, lower);
    }
    let (engine, theme) = (screen.engine(), painter.theme);
    let mut prompt = Prompt { painter, buttons, upper, lower };
    let game = screen.field.as_ref().zip(engine.dealt_game());
    match (game, screen.step()) {
        (Some((field, table)), _) if let Some(playback) = &field.playback => {
            prompt.playback(playback, table)
        }
        (Some((_, table)), _) if screen.curtain => {
            let text =
                format!(" {}, take the keyboard and press Enter. ", table.name(table.viewer()));
            prompt.banner(&text, Button::Ready);
        }
        (Some((field, table)), Some(step)) => prompt.step(step, field.cursor, table),
        (Some((field, table)), None) if screen.is_on_map() => {
            prompt.onlooker(engine.state(), field.cursor, table)
        }
        _ => {
            if matches!(engine.state(), State::Start | State::Win) {
                prompt.banner(" Press Enter for a new game ", Button::NewGame);
            } else if game.is_some() && screen.remark.is_none() {
                prompt.painter.line(
                    upper,
                    Span::styled("Press Esc or click to play on the map.", theme.muted),
                );
            }
            if screen.console.focused {
                let steps = screen.derived.next_steps.get_or_init(|| engine.next_steps());
                prompt.painter.line(lower, phrases::next_steps(steps, &theme, lower.width));
            }
        }
    }
    if let Some(remark) = screen.remark.as_ref().filter(|_| !screen.curtain) {
        let row = if screen.is_on_map() { prompt.lower } else { prompt.upper };
        prompt.painter.fill(row, Style::new());
        prompt.painter.line(row, Span::styled(&remark.text, theme.tone(remark.tone).bold()));
    }
}

impl Prompt<'_, '_> {
    fn step(&mut self, step: Step, cursor: TerritoryId, table: &DealtGame) {
        let (theme, outlook) = (self.painter.theme, table.player_view());
        let (phrases, pool) = (Phrases { table, theme }, outlook.forecast().pool);
        let finish = if table.next_human().is_some() { "e Done" } else { "e End turn" };
        let (upper, lower) = match step {
            Step::Browse => {
                self.button(finish, Button::EndTurn, pool == 0);
                (phrases.territory(cursor), phrases.advice(cursor))
            }
            Step::Aim(aim) => match aim.choose(cursor, table) {
                Ok(Step::Confirm(draft)) => {
                    self.odds(&draft, table);
                    (phrases.order(&draft), phrases::aiming(aim, &draft, &theme))
                }
                Ok(_) => (phrases.territory(cursor), phrases::card(aim.card(), &theme)),
                Err(cause) => (phrases.territory(cursor), Line::styled(cause, theme.warning)),
            },
            Step::Confirm(draft) => return self.draft(&draft, &phrases),
            Step::Hand(place) => {
                let cards = outlook.hand.iter().enumerate().skip(place.saturating_sub(3)).map(
                    |(index, card)| {
                        Span::styled(
                            format!(" {card} "),
                            if index == place { theme.selected } else { Style::new() },
                        )
                    },
                );
                let upper = [Span::styled("Play a card: ", theme.heading)]
                    .into_iter()
                    .chain(cards)
                    .collect();
                (upper, phrases::card(outlook.hand.iter().nth(place), &theme))
            }
            Step::List(place) => {
                let order = table.listed().get(place).map(|&order| table.notation().spell(order));
                let upper = format!("Order {}: {}", place + 1, order.unwrap_or_default());
                let lower = "Deploys run first; then the players take turns, one order each.";
                (Line::styled(upper, theme.heading), Line::styled(lower, theme.muted))
            }
            Step::Leave => {
                self.button(finish, Button::EndTurn, true);
                let upper = format!("You still have {pool} in your pool.");
                let lower = "End the turn, and they go to your strongest front.";
                (Line::styled(upper, theme.warning.bold()), Line::from(lower))
            }
        };
        self.write(upper, lower);
    }

    fn draft(&mut self, draft: &Draft, phrases: &Phrases<'_>) {
        let theme = self.painter.theme;
        self.button("Enter Confirm", Button::Choose, true);
        self.odds(draft, phrases.table);
        let mut order = phrases.order(draft);
        if draft.is_hint {
            order.spans.insert(0, Span::styled("Hint: ", theme.heading));
        }
        self.painter.line(self.upper, order);
        let Some(armies) = draft.armies() else {
            return self.painter.line(self.lower, phrases::card(draft.order.card(), &theme));
        };
        let digits = draft.most().to_string().len();
        let number = format!(" {armies:digits$} ");
        let bar = Length((self.lower.width / 3).min(40));
        let columns = [Length(2), Length(width(&number)), Length(3), bar, Length(1), Fill(1)];
        let [fewer, count, more, bar, _, rest] = Layout::horizontal(columns).areas(self.lower);
        self.painter.line(fewer, Span::styled("‹", theme.heading));
        self.painter.line(count, Span::styled(number, theme.selected));
        self.painter.line(more, Span::styled(" ›", theme.heading));
        self.painter.gauge(bar, armies as usize, draft.most() as usize, theme.accent);
        let source = match draft.top_up() {
            0 => format!("of {}", draft.most()),
            deployed => format!("of {}, deploying {deployed}", draft.most()),
        };
        self.painter.line(rest, Span::styled(source, theme.muted));
        self.buttons.add(fewer, Button::Add(-1));
        self.buttons.add(more, Button::Add(1));
        self.buttons.add(bar, Button::Slider);
    }

    fn odds(&mut self, draft: &Draft, table: &DealtGame) {
        let Some(odds) = draft.odds() else { return };
        let theme = self.painter.theme;
        let owner = draft.order.place().and_then(|place| table.war.board().owner(place));
        let pool = owner.map_or(0, |owner| table.player_view().pools[owner.index()]);
        let is_a_guess = draft.defenders == Some(0) && Some(pool) > draft.armies();
        let style = match odds.capture() {
            0.75.. if !is_a_guess => theme.good,
            0.4.. => theme.warning,
            _ => theme.error,
        };
        let rest = match (odds.attacker_losses(), odds.defender_losses()) {
            _ if draft.defenders == Some(0) => " if not reinforced".to_owned(),
            (lost, killed) => format!(" · lose {lost:.1}, kill {killed:.1}"),
        };
        let chance = Span::styled(format!(" {} to win", percent(odds.capture())), style.bold());
        let mut line = Line::from(vec![chance, rest.into()]);
        if let Some(owner) = owner.filter(|_| self.upper.width >= ROOMY) {
            line.push_span(Span::styled(
                format!(" · {} has {pool} to deploy", table.name(owner)),
                theme.muted,
            ));
        }
        let place = take_right(&mut self.upper, line.width() as u16);
        self.painter.line(place, line);
    }

    /// The map has the focus, but there are no orders to give.
    fn onlooker(&mut self, state: State, cursor: TerritoryId, table: &DealtGame) {
        let theme = self.painter.theme;
        let text = if !state.is_in_turn() {
            self.button("Enter New game", Button::NewGame, true);
            self.button("s Statistics", Button::Statistics, false);
            "The game is over."
        } else if table.keyboard().is_none() {
            self.button("c Call the game", Button::Command("call"), false);
            self.button("f Fast-forward", Button::Command("watch"), false);
            self.button("Enter Watch", Button::Choose, true);
            "No human is left."
        } else {
            self.button("e Run the rest", Button::EndTurn, false);
            self.button("Enter Run one", Button::Choose, true);
            "The lists are closed."
        };
        self.write(Phrases { table, theme }.territory(cursor), Line::from(text));
    }

    fn playback(&mut self, playback: &Playback, table: &DealtGame) {
        let (theme, executed, (shown, all)) =
            (self.painter.theme, playback.executed(), playback.position());
        let bar = take_right(&mut self.upper, 12);
        self.painter.gauge(bar, shown, all, theme.accent);
        let who = super::sidebar::badge(&theme, executed.player, table.name(executed.player));
        let order = format!("  {}", table.notation().spell(executed.order));
        self.write(
            Line::from(vec![who, order.into()]),
            Line::from(format!("→ {}", table.word_outcome(executed))),
        );
    }

    fn banner(&mut self, text: &str, button: Button) {
        self.painter.middle(self.upper, Span::styled(text, self.painter.theme.selected));
        self.buttons.add(self.upper, button);
    }

    /// Takes its room from the right of the lower line.
    fn button(&mut self, label: &str, button: Button, is_lit: bool) {
        let theme = self.painter.theme;
        let text = if theme.is_mono() { format!("[{label}]") } else { format!(" {label} ") };
        let place = take_right(&mut self.lower, width(&text));
        self.painter
            .line(place, Span::styled(text, if is_lit { theme.selected } else { theme.bar }));
        self.buttons.add(place, button);
    }

    fn write(&mut self, upper: Line<'_>, lower: Line<'_>) {
        self.painter.line(self.upper, upper);
        self.painter.line(self.lower, lower);
    }
}

fn take_right(row: &mut Rect, columns: u16) -> Rect {
    let [rest, taken] = Layout::horizontal([Fill(1), Length(columns)]).spacing(1).areas(*row);
    *row = rest;
    taken
}
