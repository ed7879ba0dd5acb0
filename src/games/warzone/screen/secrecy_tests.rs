//! Two games that differ only in what Ann cannot see must look the same to her.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use rand::SeedableRng;

use super::WarzoneScreen;
use super::seat_tests::join;
use crate::games::warzone::computer::Strategy as Computer;
use crate::games::warzone::engine::Engine;
use crate::games::warzone::tests::{Opening, resumed, started};
use crate::screen::ConsoleScreen;
use crate::session::{Dice, Seat, SessionHandle};
use crate::testing::{Harness, seeded};

/// Ann has A to D and attacks only E, so she sees no further than F. Bob has E to G, and Cy has L.
/// They share H to K, where a bonus is to be had.
const ROW: &str = "[Continents]\nWest=2\nMiddle=1\nFar=4\nEast=3\n[Territories]\n\
    A,0,0,West,B\nB,1,0,West,A,C\nC,2,0,West,B,D\nD,3,0,West,C,E\nE,4,0,Middle,D,F\n\
    F,5,0,Middle,E,G\nG,6,0,Far,F,H\nH,7,0,Far,G,I\nI,8,0,East,H,J\nJ,9,0,East,I,K\n\
    K,10,0,East,J,L\nL,11,0,East,K";
const DEALS: [&str; 3] = ["111122223333", "111122232333", "111122233323"];
const ANN: Seat = Seat::new(0);
const BOB: Seat = Seat::new(1);
const CY: Seat = Seat::new(2);

/// Questions, and orders that are refused or draw a warning.
const PROBES: &str = "showmap,show H,show F,players,cards,deck,orders,hint,toattack,todefend,\
    odds 9 5,rules,help,bomb H,pick H,advance 1 H I,remove 1,deploy 1 K,remove 1,undo";

/// What is the same in both games: the options, and each turn's orders in Ann's sight.
#[derive(Clone, Debug)]
struct Visible {
    options: String,
    turns: Vec<(Vec<String>, Vec<String>)>,
}

/// What is not: the deal, and Bob's and Cy's other commands in each turn.
#[derive(Clone, Debug)]
struct Hidden {
    deal: &'static str,
    turns: Vec<[Vec<String>; 2]>,
}

/// Everything that Ann was shown or told, by the way that it reached her.
type Observations = BTreeMap<&'static str, Vec<String>>;

struct Observer {
    host: SessionHandle<Engine>,
    app: Harness,
    seen: Observations,
}

impl Observer {
    fn new(host: SessionHandle<Engine>) -> Self {
        let mut app = join(&host, ANN.index());
        app.resize(110, 24);
        Self { host, app, seen: Observations::new() }
    }

    /// Gives commands through another seat's handle. Some are refused.
    fn others<'a>(&mut self, seat: Seat, lines: impl IntoIterator<Item = &'a str>) {
        let mut handle = self.host.join(seat);
        for line in lines {
            let _ = handle.parse(line).and_then(|command| handle.play(&command));
        }
    }

    fn types<'a>(&mut self, lines: impl IntoIterator<Item = &'a str>) {
        for line in lines {
            self.app.with_screen(|screen: &mut WarzoneScreen, cx| screen.run(line, cx));
        }
    }

    fn note(&mut self, channel: &'static str, text: String) {
        self.seen.entry(channel).or_default().push(text);
    }

    fn look(&mut self, channel: &'static str, keys: &str, milliseconds: u64) {
        let frame = format!("{:?}", self.app.keys(keys).advance(milliseconds).buffer);
        self.note(channel, frame);
    }

    fn examine(&mut self) {
        self.types(PROBES.split(','));
        let (console, completions) = self.app.screen(|screen: &mut WarzoneScreen| {
            let lines = screen.console().transcript.lines().map(|note| format!("{note:?}\n"));
            let stems = ["", "pick ", "advance 1 ", "bomb ", "negotiate "];
            (lines.collect(), format!("{:?}", stems.map(|stem| screen.completions(stem))))
        });
        self.note("console", console);
        self.note("completions", completions);
        self.look("screen", "<Esc>", 0);
        // The hint with its odds, and then a walk into the fog.
        self.look("screen", "t", 0);
        self.look("screen", "<Esc>llllll", 0);
        self.look("review", "w", 0);
        self.look("review", "<Enter><End>", 0);
        self.app.keys("<Esc>:");

        let own = self.host.join(ANN);
        let own = own.borrow();
        let own = own.view().game().unwrap().own().unwrap();
        for strategy in Computer::ALL {
            let orders = strategy.plan(&own, &mut Dice::seed_from_u64(1));
            self.note("computer", format!("{orders:?}"));
        }
    }
}

fn observe(visible: &Visible, hidden: &Hidden) -> Observations {
    // Without luck, so that the same battle goes the same way in both games.
    let rules = format!("= rules luck=0 armies=6 income=5 cards=slow {}", visible.options);
    let record = Opening { map: ROW, owners: hidden.deal, cards: &["bomb"; 6] }.record("");
    let record = record.replace("= card bomb\n", "").replace("= deal", &(rules + "\n= deal"));
    let mut ann = Observer::new(SessionHandle::new(resumed(&record).unwrap().0.session));
    for ((own, bobs), [far_bobs, cys]) in visible.turns.iter().zip(&hidden.turns) {
        ann.others(BOB, bobs.iter().chain(far_bobs).map(String::as_str).chain(["deploy all G"]));
        ann.types(own.iter().map(String::as_str));
        ann.others(CY, cys.iter().map(String::as_str).chain(["deploy all L"]));
        ann.types(["endissueorders"]);
        ann.look("screen", "", 0);
        ann.types(["endturn"]);
        ann.look("playback", "", 100);
        ann.look("screen", "<Esc>:", 0);
    }
    ann.examine();
    ann.seen
}

/// The channels through which Ann can tell two games apart.
fn leaks([one, other]: &[Observations; 2]) -> BTreeSet<&'static str> {
    one.keys().copied().filter(|channel| one[channel] != other[channel]).collect()
}

fn lines(pattern: &str, most: usize) -> impl Strategy<Value = Vec<String>> + use<> {
    prop::collection::vec(prop::string::string_regex(pattern).unwrap(), 0..=most)
}

fn visible(fog: &str) -> impl Strategy<Value = Visible> + use<> {
    let options = format!("fog={fog} pool=(0|12|30) stay=(on|off) order=(fixed|rotating)");
    let own = lines("deploy all D|advance (3|all) D E|advance 2 C D", 3);
    let bobs = lines("deploy [12] E|advance [1-3] E (D|F)|advance 2 F (E|G)", 2);
    (prop::string::string_regex(&options).unwrap(), prop::collection::vec((own, bobs), 2))
        .prop_map(|(options, turns)| Visible { options, turns })
}

/// Light fog shows every owner, so under it nothing changes hands.
fn hidden(may_change_owners: bool) -> impl Strategy<Value = Hidden> {
    let (deals, orders) = match may_change_owners {
        true => (&DEALS[..], "advance (2|all) (G H|H I|I H|I J|J I|J K|L K)|(blockade|bomb) [H-K]"),
        false => (&DEALS[..1], "advance 1 (G H|I J|K J|L K)|bomb [H-K]"),
    };
    let commands = || lines(&format!("{orders}|{orders}|deploy [1-4] [H-K]|draw"), 6);
    (prop::sample::select(deals), prop::collection::vec([commands(), commands()], 2))
        .prop_map(|(deal, turns)| Hidden { deal, turns })
}

fn pairs() -> impl Strategy<Value = (Visible, [Hidden; 2])> {
    prop_oneof![
        2 => (visible("normal"), [hidden(true), hidden(true)]),
        1 => (visible("light"), [hidden(false), hidden(false)]),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(10) })]

    #[test]
    fn fog_hides_every_difference((visible, hidden) in pairs()) {
        let games = hidden.map(|hidden| observe(&visible, &hidden));
        for channel in leaks(&games) {
            for (one, other) in games[0][channel].iter().zip(&games[1][channel]) {
                let differing = one.lines().zip(other.lines()).find(|(one, other)| one != other);
                prop_assert!(one == other, "{channel}: {differing:#?}");
            }
        }
    }
}

#[test]
fn without_fog_the_same_comparison_tells_the_games_apart() {
    let visible =
        Visible { options: "fog=none pool=12".to_owned(), turns: vec![Default::default()] };
    let hidden = |deal| Hidden { deal, turns: vec![Default::default()] };
    let found = leaks(&[DEALS[0], DEALS[2]].map(|deal| observe(&visible, &hidden(deal))));
    assert!(found.is_superset(&["console", "playback", "review", "screen"].into()), "{found:?}");
}

#[test]
fn a_difference_in_sight_changes_the_computers_orders() {
    let hidden = Hidden { deal: DEALS[0], turns: vec![Default::default()] };
    let games = ["deploy 1 E", "deploy all E"].map(|order| {
        let turns = vec![(vec!["deploy all D".to_owned()], vec![order.to_owned()])];
        observe(&Visible { options: "fog=normal pool=30".to_owned(), turns }, &hidden)
    });
    assert!(leaks(&games).contains("computer"));
}

#[test]
fn a_ranking_is_secret_until_the_picks_run() {
    let games = [&[0, 1][..], &[2]].map(|ranking| {
        let game = started("skerries Ann:human Bob:human --rules standard");
        let picks = Vec::from_iter(ranking.iter().map(|&at| format!("pick {}", game.offer(at))));
        let mut ann = Observer::new(SessionHandle::new(game.0.session));
        ann.others(BOB, picks.iter().map(String::as_str).chain(["hint"]));
        let bob = ann.host.join(BOB);
        assert_eq!(bob.borrow().view().game().unwrap().listed().len(), ranking.len());
        ann.examine();
        ann.seen
    });
    assert_eq!(leaks(&games), BTreeSet::new());
}
