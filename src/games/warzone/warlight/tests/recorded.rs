//! Games that the contest's own engine refereed, played again under our rules.
//!
//! `NAME.game` has the setup lines and then the engine's log: each order as it ran, and the board
//! after it. `NAME.player1` and `NAME.player2` have the engine's dialogue with each bot. The folder
//! is `GAMEBOARD_WARLIGHT_GAMES`.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::path::Path;
use std::sync::Arc;
use std::{env, fs};

use crate::games::warzone::map::Map;
use crate::games::warzone::rules::{
    Armies, Card, Cards, Chance, Combat, Deal, Losses, Order, PlayerId, Rules, StartCounts,
    StartLayout, War,
};
use crate::games::warzone::warlight::answer::{Numbering, Phase};
use crate::games::warzone::warlight::message::{Message, Move, NEUTRAL, Words};
use crate::games::warzone::warlight::position::Setup;
use crate::games::warzone::warlight::reports::Reports;

const NAMES: [&str; 2] = ["player1", "player2"];

/// Each region's owner and armies.
type Board = Vec<(String, Armies)>;

/// One round's valid orders, each with the board after it, and the board before the first of them.
/// They stand in for the dice.
#[derive(Default)]
struct Log(VecDeque<(Move, Board)>, Board);

impl Chance for Log {
    type Error = Infallible;

    fn shuffle_players(&mut self, players: usize) -> Result<Vec<PlayerId>, Infallible> {
        let mut round = Vec::from_iter(PlayerId::all(players));
        if self.0.front().is_some_and(|(next, _)| next.player == NAMES[1]) {
            round.reverse();
        }
        Ok(round)
    }

    /// The losses that the log shows, which our rules must allow.
    fn roll_losses(
        &mut self,
        combat: Combat,
        attackers: Armies,
        defenders: Armies,
    ) -> Result<Losses, Infallible> {
        let (order, board) = &self.0[0];
        let (owner, left) = &board[order.to as usize - 1];
        let losses = if *owner == order.player {
            Losses { attackers: attackers - left, defenders }
        } else {
            let source = order.from.unwrap() as usize - 1;
            Losses { attackers: self.1[source].1 - board[source].1, defenders: defenders - left }
        };
        assert!(combat.allows(attackers, defenders, losses), "{order}: {losses:?}");
        Ok(losses)
    }

    fn deal(&mut self, _: usize, _: usize) -> Result<Deal, Infallible> {
        unreachable!("the log has the start")
    }

    fn lay_out(&mut self, _: &Map, _: StartCounts) -> Result<StartLayout, Infallible> {
        unreachable!("the log has the start")
    }

    fn draw(&mut self, _: Cards) -> Result<Card, Infallible> {
        unreachable!("there are no cards")
    }
}

fn read_board(line: &str) -> Board {
    let regions = line.split_whitespace().skip(1).map(|region| Vec::from_iter(region.split(';')));
    regions.map(|fields| (fields[1].to_owned(), fields[2].parse().unwrap())).collect()
}

fn board_of(war: &War) -> Board {
    let board = war.board();
    let owner = |id| board.owner(id).map_or(NEUTRAL, |owner| NAMES[owner.index()]).to_owned();
    board.map().territories().map(|id| (owner(id), board.armies(id))).collect()
}

/// The valid orders of each round, from round 0.
fn read_rounds(game: &str) -> Vec<Log> {
    let (mut rounds, lines) = (Vec::<Log>::new(), Vec::from_iter(game.lines()));
    for pair in lines.windows(2) {
        if pair[0].starts_with("round ") {
            rounds.push(Log::default());
        } else if let Ok(order) = Words::of(pair[0]).read_move() {
            rounds.last_mut().unwrap().0.push_back((order, read_board(pair[1])));
        }
    }
    rounds
}

/// The messages among `lines`, with the regions of each list in one order.
fn messages<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Message> {
    lines.filter_map(|line| line.parse().ok()).map(sorted).collect()
}

fn sorted(mut message: Message) -> Message {
    match &mut message {
        Message::UpdateMap(regions) => regions.sort(),
        Message::OpponentStartingRegions(regions) => regions.sort(),
        Message::Neighbors(lists) => lists.iter_mut().for_each(|(_, list)| list.sort()),
        // Deploys are simultaneous.
        Message::OpponentMoves(moves) => {
            moves.sort_by_key(|it| it.from.map_or(it.to, |_| u32::MAX))
        }
        _ => {}
    }
    message
}

fn start(game: &str) -> (War, Numbering) {
    let mut setup = Setup::default();
    for message in messages(game.lines()) {
        match message {
            Message::SuperRegions(all) => setup.super_regions = all,
            Message::Regions(all) => setup.regions = all,
            Message::Neighbors(all) => setup.neighbors = all,
            Message::Wastelands(all) => setup.wastelands = all,
            Message::StartingRegions(all) => setup.offers = all,
            Message::StartingPickAmount(starts) => setup.starts = starts,
            _ => {}
        }
    }
    let map = setup.map().unwrap();
    let numbering = Numbering::new(&map, 1..);
    let counts = StartCounts::new(&Rules::WARLIGHT, &map, 2).unwrap();
    assert!((counts.starts - counts.uncertain_starts..=counts.starts).contains(&setup.starts));
    assert!(
        setup.offers.len() == counts.offers && setup.wastelands.len() <= counts.wasteland_draws
    );
    let layout = StartLayout {
        turn_order: PlayerId::all(2).collect(),
        starts: setup.starts,
        offers: numbering.territories(&setup.offers).unwrap(),
        wastelands: numbering.territories(&setup.wastelands).unwrap(),
    };
    (War::laid_out(Arc::new(map), Rules::WARLIGHT, layout), numbering)
}

/// Plays the bots' own answers, and returns the number of orders that ran.
fn replay(path: &Path) -> usize {
    let game = fs::read_to_string(path).unwrap();
    let dialogues = NAMES.map(|name| fs::read_to_string(path.with_extension(name)).unwrap());
    let ((mut war, numbering), mut count) = (start(&game), 0);
    for (round, mut log) in read_rounds(&game).into_iter().enumerate() {
        if round > 0 && (war.is_decided() || war.is_last_turn()) {
            break;
        } else if round > 0 {
            let Ok(()) = war.next_turn(&mut log, |_, _| ());
        }
        for (player, dialogue) in PlayerId::all(2).zip(&dialogues) {
            let (name, parts) = (NAMES[player.index()], Vec::from_iter(dialogue.split("\nRound ")));
            let reports = Reports { war: &war, numbering: &numbering, player };
            let (told, ours) = match round {
                0 => (parts[0], reports.setup(war.turn_limit().unwrap())),
                _ => (parts[round - 1], reports.round()),
            };
            let told = messages(told.lines());
            for message in ours.into_iter().map(sorted) {
                assert!(told.contains(&message), "{name} in round {round}: {message}\n{told:?}");
            }
            let orders = if round == 0 {
                let picks = log.0.iter().filter(|(pick, _)| pick.player == name);
                Vec::from_iter(picks.map(|it| Order::Pick(numbering.territory(it.0.to).unwrap())))
            } else {
                let answers = parts[round].lines().filter_map(|line| {
                    Some(line.strip_prefix("Output from your bot: ")?.trim_matches('"'))
                });
                let lists = answers.zip([Phase::Place, Phase::Attack]);
                lists
                    .flat_map(|(line, phase)| numbering.read_orders(line, name, phase))
                    .flatten()
                    .collect()
            };
            orders.into_iter().for_each(|order| war.issue(player, order).unwrap());
        }
        // The engine runs one player's deploys and then the other's, which comes to the same.
        let deploys =
            log.0.iter().take_while(|(order, _)| round > 0 && order.from.is_none()).count();
        let mut deployed = log.0.drain(..deploys).next_back().map(|(_, board)| board);
        war.close_orders();
        loop {
            log.1 = board_of(&war);
            let Ok(Some(executed)) = war.execute_next(&mut log) else { break };
            let (order, Ok(effect)) = (executed.order, executed.outcome) else { continue };
            count += 1;
            if !order.is_deploy() {
                assert!(deployed.take().is_none_or(|board| board == log.1), "round {round}");
                let (logged, board) = log.0.pop_front().expect("the engine ran this order too");
                let ours = numbering.to_move(NAMES[executed.player.index()], order);
                let ours = ours.map(|it| Move { armies: effect.armies_sent().unwrap(), ..it });
                assert!(
                    round == 0 || ours.as_ref() == Some(&logged),
                    "{round}: {ours:?}, {logged}"
                );
                assert_eq!(board_of(&war), board, "round {round}: {logged}");
            }
        }
        assert!(log.0.is_empty() || war.is_decided(), "round {round}: {}", log.0[0].0);
    }
    let winner = if war.is_drawn() { "Nobody" } else { NAMES[war.leader().index()] };
    assert!(war.is_decided() || war.is_drawn());
    assert!(game.trim_end().ends_with(&format!("{winner} won")));
    count
}

#[test]
#[ignore = "needs games recorded from the contest's engine"]
fn the_contests_engine_and_our_referee_agree_order_by_order() {
    let folder = env::var_os("GAMEBOARD_WARLIGHT_GAMES");
    let files = fs::read_dir(folder.expect("GAMEBOARD_WARLIGHT_GAMES is not set")).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    let games = Vec::from_iter(paths.filter(|path| path.extension() == Some("game".as_ref())));
    let replayed =
        games.iter().map(|path| std::panic::catch_unwind(|| replay(path)).map_err(|_| path));
    let (orders, failed): (Vec<_>, Vec<_>) = replayed.partition(Result::is_ok);
    println!("{} games, {} orders", orders.len(), orders.iter().flatten().sum::<usize>());
    assert!(!games.is_empty() && failed.is_empty(), "{failed:?}");
}
