//! The vocabulary of the console: every command, what follows it, and where it may be used.

use std::sync::LazyLock;

use crate::games::warzone::machine::{State, Trigger};
use crate::games::warzone::rules::Order;
use crate::text::words;

/// Which command a word names, apart from its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Edge(Trigger),
    /// An order without `issueorder`.
    Order(OrderKind),
    New,
    Rules,
    Resign,
    Rematch,
    Draw,
    EndTurn,
    Watch,
    Call,
    Move,
    Remove,
    Done,
    Strategy,
    Query(QueryKind),
    /// The record of a table holds these. Elsewhere they are not offered.
    Table(TableVerb),
    /// These act on the record of a game, or on no game, so they are not the engine's.
    Runner(RunnerVerb),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderKind {
    Deploy,
    Advance,
    Bomb,
    Blockade,
    Airlift,
    Negotiate,
    Reinforce,
    Pick,
}

/// A command that changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueryKind {
    Hint,
    Orders,
    Cards,
    Deck,
    Players,
    ShowMap,
    Show,
    ToDefend,
    ToAttack,
    Odds,
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunnerVerb {
    Undo,
    Redo,
    Save,
    Load,
    Tournament,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableVerb {
    Ready,
    Reopen,
    Rename,
    TurnTime,
}

/// A command's entry in the help.
#[derive(Debug)]
pub struct CommandSpec {
    pub verb: Verb,
    /// The word, and what follows it.
    pub usage: &'static str,
    pub meaning: &'static str,
}

#[rustfmt::skip]
pub const COMMANDS: &[CommandSpec] = {
    use {RunnerVerb::*, OrderKind::*, QueryKind::*, TableVerb::*, Trigger::*};
    const fn row(verb: Verb, usage: &'static str, meaning: &'static str) -> CommandSpec {
        CommandSpec { verb, usage, meaning }
    }
    &[
        row(Verb::Edge(LoadMap), "loadmap [MAP]", "load a bundled map or a file"),
        row(Verb::Edge(ValidateMap), "validatemap [--lenient]", "check the map; --lenient forgives small faults"),
        row(Verb::Edge(AddPlayer), "addplayer [NAME] [STRATEGY]", "add a human, or a computer with a strategy"),
        row(Verb::Edge(AssignCountries), "assigncountries", "deal the territories and begin"),
        row(Verb::Edge(IssueOrder), "issueorder [ORDER]", "list an order, or else the suggested one"),
        row(Verb::Edge(EndIssueOrders), "endissueorders", "close everyone's lists"),
        row(Verb::Edge(ExecOrder), "execorder", "run the next order"),
        row(Verb::Edge(EndExecOrders), "endexecorders", "run the rest and begin the next turn"),
        row(Verb::Edge(Win), "win", "call the game for the leader"),
        row(Verb::Edge(Play), "play", "go back to the start"),
        row(Verb::Edge(End), "end", "leave the program"),
        row(Verb::Order(Deploy), "deploy N TERRITORY", "place armies from your pool; N may be all"),
        row(Verb::Order(Advance), "advance N FROM TO", "move or attack across a border"),
        row(Verb::Order(Bomb), "bomb TERRITORY", "card: halve a neighbour's armies"),
        row(Verb::Order(Blockade), "blockade TERRITORY", "card: double your armies there and give it up"),
        row(Verb::Order(Airlift), "airlift N FROM TO", "card: move between any two of your territories"),
        row(Verb::Order(Negotiate), "negotiate PLAYER", "card: a truce for the rest of the turn"),
        row(Verb::Order(Reinforce), "reinforce TERRITORY", "card: deploy 5 extra armies"),
        row(Verb::Order(Pick), "pick TERRITORY", "in turn 0: rank an offered territory next"),
        row(Verb::New, "new [MAP] [[NAME:]STRATEGY...] [--rules SET] [OPTION=VALUE...]", "set up a game and go to its first turn"),
        row(Verb::Rules, "rules [SET] [OPTION=VALUE...]", "show the rules or, before the deal, set them"),
        row(Verb::Rematch, "rematch", "play again with the same map, rules and players"),
        row(Verb::Resign, "resign", "give up; your territories become neutral"),
        row(Verb::Draw, "draw", "in a practice game: draw a card"),
        row(Verb::EndTurn, "endturn", "run all orders and open the next turn"),
        row(Verb::Watch, "watch [TURNS]", "with no human left: let the computers play on"),
        row(Verb::Call, "call", "with no human left: call the game for the leader"),
        row(Verb::Move, "move FROM TO", "move an order to another place in your list"),
        row(Verb::Remove, "remove N", "take an order off your list"),
        row(Verb::Done, "done", "pass the keyboard to the next human"),
        row(Verb::Strategy, "strategy PLAYER STRATEGY", "give a seat to a computer, or to a human"),
        row(Verb::Table(Ready), "ready", "commit your list for this turn"),
        row(Verb::Table(Reopen), "reopen", "open your list again"),
        row(Verb::Table(Rename), "rename NAME", "in a table's record: a person has chosen a name"),
        row(Verb::Table(TurnTime), "turntime SECONDS", "in a table's record: the time for a turn"),
        row(Verb::Query(Hint), "hint", "show the suggested order, and why"),
        row(Verb::Query(Orders), "orders", "show your list"),
        row(Verb::Query(Cards), "cards", "show your hand"),
        row(Verb::Query(Deck), "deck", "show the cards that are left"),
        row(Verb::Query(Players), "players", "show how everyone stands"),
        row(Verb::Query(ShowMap), "showmap", "list the territories by continent"),
        row(Verb::Query(Show), "show TERRITORY", "show a territory and its neighbours"),
        row(Verb::Query(ToDefend), "todefend", "list your threatened territories, worst first"),
        row(Verb::Query(ToAttack), "toattack", "list your targets, best first"),
        row(Verb::Query(Odds), "odds ATTACKERS DEFENDERS", "work out the odds of a battle"),
        row(Verb::Runner(Undo), "undo", "take back the last change to your list"),
        row(Verb::Runner(Redo), "redo", "make it again"),
        row(Verb::Runner(Save), "save FILE", "write this game to a file"),
        row(Verb::Runner(Load), "load FILE", "open a saved game or a script; this is kept"),
        row(Verb::Runner(Tournament), "tournament -M MAPS -P STRATEGIES -G GAMES -D TURNS [--rules SET]", "have computers play each other"),
        row(Verb::Query(Help), "help [COMMAND]", "list the commands that are valid now"),
    ]
};

const ALIASES: [(&str, Trigger); 3] =
    [("gamestart", Trigger::AssignCountries), ("replay", Trigger::Play), ("quit", Trigger::End)];

/// Listed once, as a launch looks up every order of the game that it resumes.
static SPELLINGS: LazyLock<Vec<(&str, &CommandSpec)>> = LazyLock::new(|| {
    let spelt =
        |command: &'static CommandSpec| command.spellings().map(move |word| (word, command));
    COMMANDS.iter().flat_map(spelt).collect()
});

impl CommandSpec {
    pub fn word(&self) -> &'static str {
        words::split_first(self.usage).0
    }

    pub fn aliases(&self) -> impl Iterator<Item = &'static str> {
        let own = ALIASES.iter().filter(|&&(_, trigger)| self.verb == Verb::Edge(trigger));
        own.map(|&(alias, _)| alias)
    }

    pub fn spellings(&self) -> impl Iterator<Item = &'static str> {
        [self.word()].into_iter().chain(self.aliases())
    }

    /// The command with this word or alias, in any letter case.
    pub fn find(word: &str) -> Option<&'static Self> {
        SPELLINGS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|&(_, spec)| spec)
    }
}

impl Verb {
    pub fn of(line: &str) -> Option<Self> {
        CommandSpec::find(words::split_first(line).0).map(|spec| spec.verb)
    }

    pub fn spec(self) -> &'static CommandSpec {
        COMMANDS.iter().find(|spec| spec.verb == self).expect("every verb is in the table")
    }

    pub fn is_valid_in(self, state: State) -> bool {
        match self {
            _ if state == State::End => false,
            Self::Edge(trigger) => state.after(trigger).is_some(),
            Self::Order(_) => state.after(Trigger::IssueOrder).is_some(),
            Self::New | Self::Runner(RunnerVerb::Tournament) => state == State::Start,
            Self::Rules => true,
            Self::Rematch => state == State::Win,
            Self::Draw => state.after(Trigger::IssueOrder).is_some(),
            Self::EndTurn | Self::Watch | Self::Call | Self::Resign => state.is_in_turn(),
            Self::Move | Self::Remove | Self::Done => state == State::IssueOrders,
            Self::Table(TableVerb::Ready | TableVerb::Reopen) => state == State::IssueOrders,
            Self::Table(TableVerb::Rename | TableVerb::TurnTime) => state.is_in_turn(),
            Self::Strategy => state == State::PlayersAdded || state.is_in_turn(),
            Self::Query(QueryKind::Help | QueryKind::Odds) => true,
            Self::Query(QueryKind::ShowMap | QueryKind::Show) => state >= State::MapLoaded,
            Self::Query(QueryKind::Players) => state >= State::MapValidated,
            Self::Query(QueryKind::Hint) => state.after(Trigger::IssueOrder).is_some(),
            Self::Query(_) => state.is_in_turn(),
            Self::Runner(RunnerVerb::Undo) => state == State::IssueOrders,
            Self::Runner(RunnerVerb::Redo) => state.after(Trigger::IssueOrder).is_some(),
            Self::Runner(RunnerVerb::Save | RunnerVerb::Load) => true,
        }
    }
}

impl Trigger {
    pub fn word(self) -> &'static str {
        Verb::Edge(self).spec().word()
    }
}

impl OrderKind {
    /// `None` for the cheater's order, which has no command.
    pub fn of(order: Order) -> Option<Self> {
        Some(match order {
            Order::Deploy { .. } => Self::Deploy,
            Order::Advance { .. } => Self::Advance,
            Order::Bomb(_) => Self::Bomb,
            Order::Blockade(_) => Self::Blockade,
            Order::Airlift { .. } => Self::Airlift,
            Order::Negotiate(_) => Self::Negotiate,
            Order::Reinforce(_) => Self::Reinforce,
            Order::Pick(_) => Self::Pick,
            Order::Seize(_) => return None,
        })
    }
}

pub fn all_spellings() -> impl Iterator<Item = &'static str> {
    SPELLINGS.iter().map(|&(word, _)| word)
}

pub fn order_words() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().filter(|spec| matches!(spec.verb, Verb::Order(_))).map(CommandSpec::word)
}
