//! Playing on the map with picks, neutrals, fog and teams, and being taught to.

use ratatui::layout::Position;

use super::WarzoneScreen;
use super::tests::{click, orders};
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{PlayerView, Sight};
use crate::runtime::Click;
use crate::testing::Harness;

fn game(arguments: &str) -> Harness {
    let mut app = Harness::new("warzone");
    app.keys(&format!("new {arguments}<Enter><Esc>"));
    app
}

fn seen<T>(app: &mut Harness, look: impl FnOnce(PlayerView<'_>) -> T) -> T {
    app.screen(|screen: &mut WarzoneScreen| {
        look(screen.session.borrow().view().game().unwrap().own().unwrap())
    })
}

/// The name of the first territory that `wanted` holds of.
fn find(app: &mut Harness, wanted: impl Fn(&PlayerView<'_>, TerritoryId) -> bool) -> String {
    seen(app, |own| {
        let map = own.board.map();
        map.territory(map.territories().find(|&id| wanted(&own, id)).unwrap()).name().to_owned()
    })
}

fn borders_own(own: &PlayerView<'_>, place: TerritoryId) -> bool {
    own.board.map().approaches(place).iter().any(|&from| own.owns(from))
}

#[test]
fn starts_are_ranked_rearranged_and_dropped_by_keys() {
    let mut app = game("world neutral --rules standard");
    app.shows("world · picks").shows("makes it pick 1").hides(" out").keys("<Enter><Enter><Enter>");
    let ranked = orders(&mut app);
    let [_, second, third] = Vec::from_iter(ranked.split("; "))[..] else { panic!("{ranked}") };
    assert_eq!(orders(app.keys("s[[<Down>x<Esc>")), format!("{third}; {second}"));
    app.keys("e").advance(10_000).shows("turn 1").shows("Lion, 5 armies");
}

#[test]
fn a_click_ranks_an_offer_and_another_drops_it() {
    let mut app = game("world neutral --rules standard");
    let offer = find(&mut app, |own, place| own.offers.contains(&place));
    let other = find(&mut app, |own, place| !own.offers.contains(&place));
    click(&mut app, &[&offer, &other]);
    assert_eq!(orders(app.shows("is not on offer")), format!("pick {offer}"));
    click(&mut app, &[&offer]);
    assert_eq!(orders(&mut app), "");
    app.click_on("Computer ranks the rest").advance(10_000).shows("turn 1");
}

#[test]
fn an_attack_on_a_neutral_takes_just_enough_and_leaves_one_behind() {
    let mut app = game("world neutral --rules standard start=random starts=1 luck=0");
    let target =
        find(&mut app, |own, place| own.board.owner(place).is_none() && borders_own(own, place));
    click(&mut app, &[&target]);
    // Four of the five may leave, and the pool has five more.
    app.shows("‹  3  ›").shows("of 9").shows("100.0% to win · lose 1.0, kill 2.0");
    app.keys("2").shows(" 0.0% to win").keys("<End><Enter>").shows("Every army has its orders");
    assert!(orders(&mut app).starts_with("deploy 5 "));
}

#[test]
fn an_empty_territory_keeps_one_of_the_armies_deployed_for_an_attack() {
    let mut app = game("world neutral --rules course stay=on");
    let target = find(&mut app, |own, place| !own.owns(place) && borders_own(own, place));
    click(&mut app, &[&target]);
    app.keys("4").shows("deploying 5");
}

#[test]
fn armies_are_handed_to_a_teammate() {
    let mut app = game("world neutral neutral --rules standard start=dealt teams=2v1 turns=1");
    let friend = find(&mut app, |own, place| {
        own.is_friendly(place) && !own.owns(place) && borders_own(own, place)
    });
    click(app.shows("Team 2").shows("turn 1/1"), &[&friend]);
    app.shows("Hand over from").hides("to win").keys("<Enter>ee").advance(10_000);
    app.shows("● Lion + ▲ Wolf lead after the last turn").keys("r").shows("turn 1/1").hides("peak");
}

#[test]
fn fog_leaves_a_rivals_figures_and_far_land_unknown() {
    for (fog, figures, far) in
        [("normal", "?    ?    ?", "in the fog"), ("light", "?    5", "armies hidden")]
    {
        let mut app = game(&format!("world neutral --rules standard start=random fog={fog}"));
        let place = find(&mut app, |own, place| own.sight(place) != Sight::Full);
        click(&mut app, &[&place]);
        app.shows(figures).shows(far);
    }
}

#[test]
fn whole_games_are_won_by_mouse_alone() {
    let mut foggy = game("skerries random --rules standard fog=normal");
    play_by_mouse(&mut foggy).shows("Lion wins in turn");
    let mut teams = game("skerries neutral random --rules standard teams=2v1");
    play_by_mouse(teams.resize(160, 48)).shows("Wolf win in turn");
}

/// Makes every certain attack, turn after turn.
fn play_by_mouse(app: &mut Harness) -> &mut Harness {
    app.click_on("Computer ranks the rest").advance(10_000);
    for _ in 0..40 {
        let targets = seen(app, |own| {
            let name = |place| own.board.map().territory(place).name().to_owned();
            Vec::from_iter(own.in_reach().map(name))
        });
        for target in &targets {
            click(app, &[target]);
            match app.text().contains("100.0% to win") {
                true => click(app, &[target]),
                false => _ = app.mouse(Click::Right, Position::new(0, 1)),
            }
        }
        if app.click_on("e End turn").text().contains("You still have") {
            app.click_on("e End turn");
        }
        if app.mouse(Click::Left, Position::new(0, 1)).text().contains("peak") {
            break;
        }
    }
    app
}

#[test]
fn resigning_asks_first_and_a_rematch_follows() {
    let mut app = game("skerries Kim:human neutral --rules standard start=random");
    // After a turn, every other key of the map applies too.
    app.keys("ee")
        .advance(10_000)
        .keys("<C-r>")
        .shows("Give up")
        .keys("<Enter>")
        .hides("peak")
        .keys("<C-r>y")
        .shows("Lion wins");
    app.click_on("r Rematch").hides("peak").shows("Kim").shows("skerries · turn 1");
}

#[test]
fn the_first_game_teaches_itself_and_then_stops_for_good() {
    let mut app = game("world neutral --rules standard");
    app.shows("Step 1 of 4").keys("e").advance(10_000).shows("Step 2 of 4");
    app.keys("<Enter><Enter>").shows("Step 3 of 4").keys("<Enter><Enter><Enter>");
    app.shows("press e to end the turn").keys("e").advance(10_000).shows("Step 4 of 4");
    let mut app = app.relaunch();
    let is_taught =
        |app: &mut Harness| app.keys("tte").advance(10_000).text().contains("A continent is yours");
    assert!((0..8).any(|_| is_taught(app.shows("Step 4 of 4"))));
    assert!(!is_taught(&mut app));
    app.relaunch().keys("<F2><Enter>").shows("picks").hides("Step 1");
}
