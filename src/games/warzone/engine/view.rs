//! The game as one seat, or an onlooker, may know it.
//!
//! The fields are private and no method leads back to the engine, so secrets end here.

use std::sync::Arc;

use super::access::TableAccess;
use super::error::{Cause, Refusal};
use super::game::DealtGame;
use super::journal::{self, Step, TurnLog};
use super::position::{Position, Stage};
use super::setup;
use super::tally::Tally;
use crate::games::warzone::computer::{Hint, Strategy};
use crate::games::warzone::machine::State;
use crate::games::warzone::map::{Map, TerritoryId};
use crate::games::warzone::notation::{COMMANDS, Command, CommandSpec, OrderNotation, Verb};
use crate::games::warzone::players::{Control, Players};
use crate::games::warzone::rules::{
    Appearance, Armies, Board, Cards, Knowledge, Order, PlayerId, PlayerView, Rules, Sight,
    Standing,
};
use crate::prefetch::PrefetchTask;
use crate::session::{Dice, Viewer};

/// What one viewer knows, in any state.
#[derive(Clone, Copy)]
pub struct View<'a> {
    position: &'a Position,
    viewer: Viewer,
    table: Option<TableAccess>,
}

impl<'a> View<'a> {
    pub(super) fn new(position: &'a Position, viewer: Viewer) -> Self {
        Self { position, viewer, table: None }
    }

    /// The same view from a table, where no keyboard is shared and a seat may do less.
    pub fn at_table(self, access: TableAccess) -> Self {
        Self { table: Some(access), ..self }
    }

    pub fn is_at_table(self) -> bool {
        self.table.is_some()
    }

    pub fn allows_hints(self) -> bool {
        self.table.is_none_or(|table| table.allows_hints)
    }

    /// The humans whose victory or defeat is the viewer's own.
    pub fn humans_here(self) -> impl Iterator<Item = PlayerId> {
        let is_here = move |human: &PlayerId| self.table.is_none_or(|it| it.seat == human.seat());
        self.players().humans().filter(is_here)
    }

    pub fn state(self) -> State {
        self.position.state
    }

    /// The rules of the game, or those that the deal will use.
    pub fn rules(self) -> &'a Rules {
        &self.position.rules
    }

    /// The commands that lead from `start` to a game with this one's map, rules and players.
    pub fn rematch_commands(self) -> Vec<Command> {
        setup::rematch_commands(self.position)
    }

    pub fn map_name(self) -> &'a str {
        &self.position.map_name
    }

    /// The map, once it is validated.
    pub fn map(self) -> Option<&'a Map> {
        self.position.map()
    }

    /// The map, even before it is validated if its faults are small.
    pub fn viewable_map(self) -> Result<Arc<Map>, Cause> {
        self.position.viewable_map()
    }

    /// The size of the map, found without checking it; 0 if there is none.
    pub fn territory_count(self) -> usize {
        match &self.position.stage {
            Stage::Loaded(draft) => draft.territory_count(),
            _ => self.map().map_or(0, Map::len),
        }
    }

    pub fn players(self) -> &'a Players {
        self.position.players()
    }

    /// In turn order once there is one.
    pub fn players_in_order(self) -> Vec<PlayerId> {
        match self.game() {
            Some(game) => game.turn_order().to_vec(),
            None => self.players().ids().collect(),
        }
    }

    /// The game, once it is dealt.
    pub fn game(self) -> Option<GameView<'a>> {
        let player = match self.viewer {
            Viewer::Seat(seat) => self.players().in_seat(seat),
            Viewer::Onlooker => None,
        };
        self.position.game().map(|game| GameView { game, player, table: self.table })
    }

    /// A copy that outlasts the game's next move, and may go to another thread.
    pub fn snapshot(self) -> Snapshot {
        Snapshot { position: self.position.clone(), viewer: self.viewer }
    }

    /// The place in [`GameView::turns`] of the turn whose orders ran last, or are running.
    pub fn latest_turn(self) -> Option<usize> {
        self.game()?.turns().len().checked_sub(1 + usize::from(self.is_taking_orders()))
    }

    /// What the viewer saw of that turn.
    pub fn latest_steps(self) -> &'a [Step] {
        self.game().zip(self.latest_turn()).map_or(&[], |(game, turn)| &game.turns()[turn].steps)
    }

    /// Whether a turn has opened and its lists are not closed yet.
    pub fn is_taking_orders(self) -> bool {
        matches!(self.state(), State::AssignReinforcement | State::IssueOrders)
    }

    pub fn winner(self) -> Option<PlayerId> {
        self.position.game().filter(|_| self.state() >= State::Win).map(|game| game.war.leader())
    }

    /// Whether the viewer may use `verb` now.
    pub fn accepts(self, verb: Verb) -> bool {
        self.check(verb).is_ok()
    }

    pub fn check(self, verb: Verb) -> Result<(), Cause> {
        if let Some((table, game)) = self.table.zip(self.position.game()) {
            table.check(game, verb)?;
        }
        self.position.check(self.viewer, verb)
    }

    /// A refusal, with what the viewer could do instead.
    pub fn refusal(self, cause: impl Into<Cause>) -> Refusal {
        Refusal::new(cause.into(), self.valid_commands())
    }

    pub fn valid_commands(self) -> impl Iterator<Item = &'static CommandSpec> {
        let is_offered = move |verb| self.is_at_table() || !matches!(verb, Verb::Table(_));
        COMMANDS.iter().filter(move |spec| is_offered(spec.verb) && self.accepts(spec.verb))
    }
}

/// A [`View`] that owns its game.
pub struct Snapshot {
    position: Position,
    viewer: Viewer,
}

impl Snapshot {
    pub fn view(&self) -> View<'_> {
        View::new(&self.position, self.viewer)
    }
}

/// What one viewer knows of a dealt game.
#[derive(Clone, Copy)]
pub struct GameView<'a> {
    game: &'a DealtGame,
    /// `None` for an onlooker.
    player: Option<PlayerId>,
    table: Option<TableAccess>,
}

impl<'a> GameView<'a> {
    /// The viewer's own pool, hand and list; `None` for an onlooker.
    pub fn own(self) -> Option<PlayerView<'a>> {
        self.player.map(|player| self.game.war.view(player))
    }

    pub fn rules(self) -> &'a Rules {
        self.game.war.rules()
    }

    /// The board as the viewer knows it. Under fog each territory is as it was last seen.
    pub fn board(self) -> &'a Board {
        self.knowledge().map_or(self.game.war.board(), Knowledge::board)
    }

    pub fn sight(self, territory: TerritoryId) -> Sight {
        self.knowledge().map_or(Sight::Full, |known| known.sight(territory))
    }

    /// The board before the picks is no secret.
    pub fn appearance(self, territory: TerritoryId) -> Appearance {
        let is_picking = self.turn() == 0 && self.turns()[0].steps.is_empty();
        match self.knowledge().filter(|_| !is_picking) {
            Some(known) => known.appearance(territory),
            None => self.board().occupant(territory).into(),
        }
    }

    /// The steps of the last turn, until the viewer begins a list for this one.
    pub fn fresh_steps(self) -> &'a [Step] {
        let last = self.turns().iter().rev().take(2).find(|log| !log.steps.is_empty());
        let has_begun = self.own().is_some_and(|own| !own.orders.is_empty());
        last.filter(|_| !has_begun).map_or(&[], |log| &log.steps)
    }

    /// Whether fog hides anything now.
    pub fn is_fogged(self) -> bool {
        self.knowledge().is_some()
    }

    /// Whether the viewer knows all of a player's territories, and their pool.
    pub fn sees_all_of(self, player: PlayerId) -> bool {
        self.knowledge().is_none_or(|known| known.team().contains(player))
    }

    /// The turn in which a territory that is out of sight was last seen, if it ever was.
    pub fn last_seen(self, territory: TerritoryId) -> Option<u32> {
        self.knowledge()?.last_seen(territory)
    }

    /// The territories to pick from. It is empty outside turn 0.
    pub fn offers(self) -> &'a [TerritoryId] {
        self.game.war.offers()
    }

    /// How many territories each player gets from the picks.
    pub fn starts(self) -> usize {
        self.game.war.picks_needed() / self.players().len()
    }

    fn knowledge(self) -> Option<&'a Knowledge> {
        self.game.war.fog().knowledge(self.player)
    }

    pub fn turn(self) -> u32 {
        self.game.war.turn()
    }

    /// Everyone, those who are out included.
    pub fn turn_order(self) -> &'a [PlayerId] {
        self.game.war.turn_order()
    }

    /// Whether the game is a draw if it ends now. Its "winner" is then only the leader.
    pub fn is_drawn(self) -> bool {
        self.game.war.is_drawn()
    }

    pub fn turn_limit(self) -> Option<u32> {
        self.game.war.turn_limit()
    }

    pub fn is_last_turn(self) -> bool {
        self.game.war.is_last_turn()
    }

    pub fn is_decided(self) -> bool {
        self.game.war.is_decided()
    }

    pub fn players(self) -> &'a Players {
        &self.game.seats
    }

    pub fn name(self, player: PlayerId) -> &'a str {
        &self.players()[player].name
    }

    pub fn owner_name(self, owner: Option<PlayerId>) -> &'a str {
        owner.map_or("nobody", |owner| self.name(owner))
    }

    /// The name of a territory.
    pub fn place(self, territory: TerritoryId) -> &'a str {
        self.board().map().territory(territory).name()
    }

    pub fn notation(self) -> OrderNotation<'a> {
        self.game.notation()
    }

    /// Whose turn it is at a shared keyboard; `None` when no human is in the game.
    /// At a table it is the person at this screen, while they are in the game.
    pub fn keyboard(self) -> Option<PlayerId> {
        self.table.map_or(self.game.keyboard(), |table| self.game.human_in(table.seat).ok())
    }

    pub fn is_hot_seat(self) -> bool {
        self.table.is_none() && self.game.is_hot_seat()
    }

    /// Who would have the keyboard after `done`.
    pub fn next_human(self) -> Option<PlayerId> {
        self.game.next_human().filter(|_| self.table.is_none())
    }

    /// The humans who are still in the game.
    pub fn humans_left(self) -> impl Iterator<Item = PlayerId> {
        self.game.humans_left()
    }

    /// Those of them who have not committed their lists.
    pub fn writing(self) -> impl Iterator<Item = PlayerId> {
        self.game.writing()
    }

    /// The time that a table allows for a turn; 0 if there is no limit.
    pub fn turn_seconds(self) -> u64 {
        self.game.turn_seconds
    }

    /// It is all zeros for a player whom the fog hides.
    pub fn tally(self, player: PlayerId) -> Tally {
        if self.sees_all_of(player) { self.game.tallies[player] } else { Tally::default() }
    }

    /// How each seat stands now, as far as the viewer knows.
    pub fn standings(self) -> Vec<Standing> {
        journal::standings(self.board(), self.players().len())
    }

    /// Every turn so far, this one included, as the viewer knows it.
    pub fn turns(self) -> &'a [Arc<TurnLog>] {
        self.game.journal.turns(&self.game.war, self.player)
    }

    /// Without fog a pool is public: it shrinks only when its deploys run.
    pub fn pool(self, player: PlayerId) -> Option<Armies> {
        self.sees_all_of(player).then(|| self.game.war.view(player).pool)
    }

    /// How many orders of the closed lists are known to have yet to run.
    pub fn queued(self) -> usize {
        let known = self.players().ids().filter(|&player| self.sees_all_of(player));
        known.map(|player| self.game.war.sequence().orders_of(player).len()).sum()
    }

    /// The viewer's orders that have yet to run.
    pub fn listed(self) -> Vec<Order> {
        let written = self.own().map_or(&[][..], |own| own.orders).iter().copied();
        let queued =
            self.player.into_iter().flat_map(|own| self.game.war.sequence().orders_of(own));
        written.chain(queued).collect()
    }

    /// How many cards a player holds, unless fog hides it. A card in a secret order still counts.
    pub fn cards_seen(self, player: PlayerId) -> Option<usize> {
        let hand = self.game.war.view(player).hand;
        self.sees_all_of(player).then(|| hand.len() + self.cards_in_secret_orders(player))
    }

    /// How many cards the deck is known to hold. Under fog that would tell of others' conquests.
    pub fn deck_seen(self) -> Option<usize> {
        let secret = self.players().ids().map(|player| self.cards_in_secret_orders(player));
        (!self.is_fogged()).then(|| self.game.war.deck().len() - secret.sum::<usize>())
    }

    /// The deck, if the rules let players look through it. A card in a secret order is not back yet.
    pub fn open_deck(self) -> Option<Cards> {
        let war = &self.game.war;
        let own = self.own().into_iter().flat_map(|own| own.orders).filter_map(|it| it.card());
        (war.rules().is_practice && war.fog().is_clear() && self.table.is_none())
            .then(|| own.fold(war.drawable(), Cards::with))
    }

    fn cards_in_secret_orders(self, player: PlayerId) -> usize {
        if Some(player) == self.player {
            return 0;
        }
        self.game.war.view(player).orders.iter().filter_map(|order| order.card()).count()
    }

    /// The order that the computer would add to the viewer's list, if the viewer is a human.
    pub fn suggestion(self) -> Option<Hint> {
        self.game.suggest(self.advised()?.seat())
    }

    fn advised(self) -> Option<PlayerId> {
        let is_allowed = self.table.is_none_or(|table| table.allows_hints);
        self.game.human_in(self.player?.seat()).ok().filter(|_| is_allowed)
    }

    /// The planning that a suggestion would otherwise wait for.
    pub fn prefetch_advice(self) -> Option<PrefetchTask> {
        self.game.advisers[self.advised()?.index()].prefetch_task(&self.own()?)
    }

    /// The planning that a suggestion and the end of the turn would otherwise wait for.
    /// `dice` are those that the end of the turn will use.
    pub fn prefetch_tasks(self, dice: &Dice) -> impl Iterator<Item = PrefetchTask> {
        let DealtGame { war, seats, precomputed, .. } = self.game;
        self.prefetch_advice().into_iter().chain(precomputed.prefetch_task(war, seats, dice))
    }

    /// Work that ends when the computers' lists for this turn are written.
    pub fn await_computers(self, dice: &Dice) -> PrefetchTask {
        self.game.precomputed.completion(&self.game.war, &self.game.seats, dice)
    }

    /// Whether a computer that is still in takes longer than a frame to write its list.
    pub fn has_slow_computer(self) -> bool {
        let DealtGame { war, seats, .. } = self.game;
        war.survivors().any(|player| seats[player].control == Control::Computer(Strategy::Master))
    }
}
