//! The tab's questions: a new game, the options, a position to open and a file to export.

use super::super::computer::Level;
use super::super::rules::Rules;
use super::super::setup::{Colour, Player};
use super::super::{Connect, file};
use super::ConnectScreen;
use super::import::{self, Import};
use super::preferences::Starter;
use crate::plugin::files;
use crate::screen::Context;
use crate::text::{Tone, words};
use crate::ui::{Answers, Form};

const LENGTH: &str = "In a row";
const PLAYERS: &str = "Players";
const FIRST: &str = "First move";
const ANALYSIS: &str = "Analysis";
const MOVES: &str = "Moves";
const FILE: &str = "File";

pub fn about(player: Player) -> &'static str {
    match player {
        Player::Human => "a person at this keyboard",
        Player::Computer(Level::Beginner) => "takes a win when it has one, and otherwise guesses",
        Player::Computer(Level::Easy) => "also blocks a win in one",
        Player::Computer(Level::Medium) => "looks a little way ahead",
        Player::Computer(Level::Hard) => "sees most traps, and sets them",
        Player::Computer(Level::Perfect) => {
            "never errs in the classic game; under other rules, it searches longest"
        }
    }
}

fn player_field(form: Form, colour: Colour, player: Player) -> Form {
    let chosen = Player::all().position(|choice| choice == player).unwrap_or(0);
    form.choice(colour.name(), Player::all().map(Player::name), chosen)
}

impl ConnectScreen {
    pub(super) fn ask_for_game(&mut self, cx: &mut Context) {
        let rules = self.game().setup.rules;
        let [red, yellow, green] = self.preferences.players();
        let seat = |form, colour, player| {
            player_field(form, colour, player)
                .note("A person, or the computer at one of five levels.")
        };
        let form = seat(Form::new("New game", "start"), Colour::Red, red);
        let form = seat(form, Colour::Yellow, yellow);
        let starters = Starter::ALL.map(|starter| starter.colour().map_or("in turn", Colour::name));
        let form = player_field(form, Colour::Green, green)
            .note("Green plays only when there are three players.")
            .only_for(PLAYERS, "3")
            .choice(PLAYERS, Rules::PLAYERS, rules.players() - Rules::PLAYERS.start())
            .note("With three, play goes Red, Yellow, Green.")
            .choice(LENGTH, Rules::LENGTHS, rules.length() - Rules::LENGTHS.start())
            .note("The length of a winning line.")
            .choice(FIRST, starters, self.preferences.first as usize)
            .note("\"In turn\" passes the first move on after each game.");
        cx.ask(form, Self::take_game);
    }

    fn take_game(&mut self, answers: &Answers, cx: &mut Context) -> Result<(), String> {
        let length = Rules::LENGTHS.start() + answers.choice(LENGTH);
        let players = Rules::PLAYERS.start() + answers.choice(PLAYERS);
        let rules = Rules::new(length, players).map_err(|error| error.to_string())?;
        let first = Starter::ALL[answers.choice(FIRST)];
        if first == Starter::Green && players < Colour::ALL.len() {
            return Err("Green can start only when there are three players.".to_owned());
        }
        let [red, yellow, green] = Colour::ALL.map(|colour| {
            answers.text(colour.name()).parse::<Player>().map_err(|error| error.to_string())
        });
        self.preferences.set_players([red?, yellow?, green?]);
        self.preferences.first = first;
        self.preferences.save(cx);

        let (mut setup, last) = (self.preferences.setup(rules), self.game().setup);
        if self.preferences.take_turns() && setup.line_up() == last.line_up() {
            setup.first = last.colour(1);
        }
        self.start(setup, cx);
        Ok(())
    }

    pub(super) fn option_fields(&self, form: Form) -> Form {
        let setup = self.game().setup;
        let form = setup.colours().fold(form, |form, colour| {
            player_field(form, colour, setup.player(colour))
                .note("Takes over from this move. For other rules, start a new game.")
        });
        form.switch(ANALYSIS, self.preferences.analysis).note("Says what each column leads to.")
    }

    pub(super) fn take_options(
        &mut self,
        answers: &Answers,
        cx: &mut Context,
    ) -> Result<(), String> {
        let (mut setup, mut usual) = (self.game().setup, self.preferences.players());
        for colour in setup.colours() {
            setup.players[colour as usize] =
                answers.text(colour.name()).parse::<Player>().map_err(|error| error.to_string())?;
            usual[colour as usize] = setup.player(colour);
        }
        if setup != self.game().setup {
            self.preferences.set_players(usual);
            let moves = self.game().move_string();
            self.start_from(setup, &moves, cx).map_err(|error| error.to_string())?;
        }
        self.set_analysis(answers.switch(ANALYSIS), cx);
        Ok(())
    }

    pub(super) fn ask_for_position(&mut self, cx: &mut Context) {
        let form = Form::new("Set up a position", "open")
            .path(MOVES, "", "4453")
            .note("Columns as digits or letters, a link, or a file. This game stays saved.");
        cx.ask(form, |screen: &mut Self, answers, cx| screen.open(answers.text(MOVES), cx));
    }

    /// Opens moves under the present setup, a whole game as text, or a file by its name.
    pub(super) fn open(&mut self, typed: &str, cx: &mut Context) -> Result<(), String> {
        let setup = self.game().setup;
        match import::read(typed, setup.rules).map_err(|error| error.to_string())? {
            Import::Moves(moves) => {
                self.start_from(setup, &moves, cx).map_err(|error| error.to_string())
            }
            Import::File(source) => {
                let name = source.name().to_owned();
                let work = move |_: &_| files::first_game::<Connect>(&source);
                cx.load(self, &name, work, |screen, imported, cx| {
                    let (session, has_more) = imported.map_err(|problem| format!("{problem}."))?;
                    screen.replace(session, cx);
                    if has_more {
                        cx.notify(Tone::Warning, "There are several games; this is the first.");
                    }
                    Ok(())
                })
            }
        }
    }

    pub(super) fn ask_where_to_export(&mut self, cx: &mut Context) {
        let form = Form::new("Export the moves", "write")
            .path(FILE, &(files::unused_name("connect", &["txt"]) + ".txt"), "")
            .note(self.game().move_string());
        cx.ask(form, |screen: &mut Self, answers, cx| {
            let content = file::write(screen.game());
            files::export(screen, words::path(answers.text(FILE)), content, cx)
                .map_err(|problem| problem.to_string())
        });
    }
}
