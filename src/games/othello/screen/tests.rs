use super::*;
use crate::games::othello::Squares;
use crate::runtime::Click;
use crate::testing::Harness;
use crate::ui::{ColourDepth, Overrides};

const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";

fn lettered() -> Harness {
    Harness::with("othello", Overrides { no_colour: true, ..Overrides::default() })
}

fn for_two(mut app: Harness) -> Harness {
    app.keys("n<Right><Enter>").shows("Two players");
    app
}

#[test]
fn moves_come_from_keys_names_and_clicks() {
    let mut app = for_two(lettered());
    app.keys("<Enter>")
        .shows("1. D3")
        .keys("C")
        .shows("White plays C_")
        .keys("3<Enter>")
        .hides("full");
    let at =
        app.screen(|screen: &mut OthelloScreen| screen.board.view.middle("c4".parse().unwrap()));
    app.mouse(Click::Left, at).keys(":/hint<Enter><Esc>").advance(1000);
    insta::assert_snapshot!(app.text());
    app.keys("a1")
        .shows("A1 flips no discs.")
        .keys(":e3<Enter>")
        .shows("3. C4   E3")
        .hides("flips");
    app.relaunch().shows("3. C4   E3").shows("Black to move");
}

#[test]
fn two_seats_see_each_others_moves_and_cannot_make_them() {
    let session = Session::new(Setup::default(), 0);
    let [mut black, mut white] =
        Harness::two_seats("othello", session, |screen: &mut OthelloScreen, handle, cx| {
            let settings = screen.preferences.search_settings();
            screen.mode = Mode::Local(Controller::new(handle, settings, cx));
        });
    white.keys("f5").shows("It is not your turn.").hides("1. F5");
    black.keys("d3").keys("e3").shows("It is not your turn.").hides("u undo");
    white.advance(0).shows("1. D3").shows("White to move").keys("c3");
    black.advance(0).shows("1. D3   C3").shows("Black to move");
}

#[test]
fn every_square_is_found_under_its_own_middle_at_any_size() {
    for mut app in [Harness::new("othello"), lettered()] {
        for (width, height) in [(64, 20), (80, 24), (100, 31), (160, 48), (250, 70)] {
            let view =
                app.resize(width, height).screen(|screen: &mut OthelloScreen| screen.board.view);
            for square in Squares::ALL {
                assert_eq!(view.square_at(view.middle(square)), Some(square));
            }
        }
    }
}

#[test]
fn flips_take_a_moment_that_any_key_skips() {
    let mut app = for_two(Harness::new("othello"));
    let turning = app.keys("d3").advance(100).buffer.clone();
    assert!(!app.is_idle());
    assert_ne!(app.advance(100).buffer, turning);
    assert!(app.keys("y").is_idle());
}

#[test]
fn passes_are_shown_and_undo_and_redo_cross_them() {
    let mut app = for_two(Harness::new("othello"));
    app.keys("f5f6f7g7h7h8c4e7d7g5h5h6")
        .shows("Black passes; White again")
        .keys("f8")
        .shows("13. pass F8");
    app.keys("u")
        .shows("Took back White's F8")
        .shows("White again")
        .keys("u")
        .shows("White to move")
        .hides("13. pass");
    app.keys("rr").shows("13. pass F8").hides("r redo");
}

#[test]
fn a_wipe_out_ends_the_game() {
    let mut app = for_two(Harness::new("othello"));
    app.keys(WIPE_OUT)
        .shows("Black wins 13-0.")
        .shows("Enter play again")
        .keys("u")
        .shows("Black to move");
}

#[test]
fn hosting_can_be_cancelled() {
    let mut app = for_two(Harness::new("othello"));
    app.keys("n<Right><Right><Right><Enter>9<Enter>").shows("\"123009\" is not a port");
    app.keys("<C-u>0<Down>127.0.0.1<Enter>")
        .shows("Waiting for Black")
        .keys("d3<Enter>")
        .hides("Black's move")
        .hides("1. D3");
    assert!(app.keys("<Esc>").shows("Your move").is_idle());
}

#[test]
fn a_copy_of_a_network_game_is_played_at_this_keyboard() {
    let mut app = Harness::new("samples");
    app.input(Input::Paste(
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/othello-1.txt").into(),
    ));
    app.keys("<End>y").shows("White to move").shows("u undo");
}

#[test]
fn it_opens_against_the_computer_whose_reply_is_undone_with_the_move() {
    let mut app = Harness::new("othello");
    app.shows("You are Black against level 2.").hides("u undo");
    app.keys("d3").shows("White is thinking").wait_for("Your move").shows("White  3");
    app.keys("u").shows("Took back Black's D3.").shows("Black  2").hides("u undo");
    app.keys("r").shows("Black  3").shows("White  3");
    app.relaunch().shows("level 2").shows("Your move");
}

#[test]
fn the_level_and_the_colour_are_chosen_and_remembered() {
    let mut app = Harness::new("othello");
    app.keys("n<Down><Left><Down><Right><Enter>").shows("You are White against level 1.");
    app.wait_for("Black  4").hides("u undo");
    app.relaunch().keys("n<Enter>").shows("You are White against level 1.");
}

#[test]
fn dialogs_show_only_the_fields_that_apply() {
    let mut app = Harness::new("othello");
    let top = app.keys("n").shows("Level").find("Play");
    app.keys("<Right>").hides("Level").hides("Your colour").shows("Clock");
    assert_eq!(app.keys("<Right>").hides("Clock").find("Play"), top);
    app.keys("<Esc>o").shows("Move time").hides("Opening book");
    app.keys("<Down><Left><Left>").hides("Move time").keys("<Left>").shows("Opening book");
}

#[test]
fn undo_stops_a_long_search_and_its_move_never_comes() {
    let mut app = Harness::new("othello");
    app.keys("o<Down><Left><Left><Left><Down><Left><Left><Left>").shows("level 10").shows("60 s");
    // From the book, the move would come at once.
    app.keys("<Down><Down><Down><Right>");
    app.keys("<Enter>d3").shows("White is thinking").keys("c3").shows("It is not your turn.");
    // The hint needs the engine, which the search would hold for a minute.
    app.keys("ut").wait_for("strongest move").hides("1. D3").shows("Black  2");
}

#[test]
fn the_computer_plays_on_through_passes_to_the_end() {
    let mut app = Harness::new("othello");
    app.keys("o<Right><Enter>").shows("The computer plays itself.").wait_for("Game over.");
}

#[test]
fn the_analysis_ends_exact_and_stays_on() {
    let mut app = lettered();
    let position = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X";
    app.input(Input::Paste(position.into())).keys("v").wait_for("Black's lead: exact");
    app.shows("G8 +18").shows("H1 +12").shows("│+18│");
    app.relaunch()
        .wait_for("Black's lead: exact")
        .keys("v")
        .hides("+18")
        .keys(":/best<Enter>")
        .wait_for("G8 +18");
}

#[test]
fn what_is_exported_opens_as_the_same_game() {
    for (choice, ending) in [("", "txt"), ("<Right>", "pgn"), ("<Left>", "ggf")] {
        let mut app = Harness::new("othello");
        let file = app.home().join("game").display().to_string();
        app.input(Input::Paste(WIPE_OUT.to_uppercase())).shows("Black wins 13-0.");
        app.keys(&format!("x{choice}<Down><C-u>{file}<Enter>")).shows("Wrote");
        app.keys("n<Enter>")
            .hides("Black wins")
            .keys(&format!("i{file}.{ending}<Enter>"))
            .shows("Black wins 13-0.");
    }
}

#[test]
fn a_bad_paste_names_the_move_and_leaves_the_game() {
    let mut app = for_two(Harness::new("othello"));
    app.keys("d3")
        .input(Input::Paste("f5 d6 a1".into()))
        .shows("game 1, move 3: A1 flips no discs");
    app.input(Input::Paste("hello".into())).shows("no such file").keys("<Left>").shows("1. D3");
}

#[test]
fn a_slash_starts_a_command_and_not_a_run_of_keys() {
    let mut app = for_two(Harness::new("othello"));
    app.keys("d3/best<Enter>").wait_for("White's lead at depth").shows("1. D3");
    app.keys("help<Enter>").shows("/hint: the move");
}

#[test]
fn half_a_move_is_forgotten_with_its_position() {
    let mut app = for_two(Harness::new("othello"));
    app.keys("d3c").shows("plays C_").keys("u").hides("plays").keys("e").shows("plays E_");
    app.input(Input::Paste("f5d6".into())).hides("plays").shows("Press o to give");
}

#[test]
fn only_the_latest_slip_stays_in_view_and_a_loss_is_called_one() {
    let mut app = Harness::new("othello");
    app.keys("a1b1").shows("B1 flips no").hides("A1 flips no");
    app.input(Input::Paste(WIPE_OUT.into())).keys("o<Right><Enter>").shows("You lose");
}

#[test]
fn a_paste_of_several_lines_opens_with_its_players_wherever_the_focus_is() {
    let game = "[Event \"Paris\"]\r[Black \"Kim\"]\r[White \"Lou\"]\r\r1. f5 d6 (1... f6)\r2. c3";
    for (before, after) in [("", ""), (":", ""), ("i", "<Enter>")] {
        let mut app = Harness::new("othello");
        app.keys(before).input(Input::Paste(game.into())).keys(after).wait_for("Black  5 Kim");
        app.shows("White  2 Lou").shows("Paris").shows("3. C3").shows("variations");
    }
}

#[test]
fn a_paste_that_is_not_read_is_told_what_it_looks_like() {
    for (text, form) in [("<p>f5</p>", "HTML"), ("{\"a\":1}", "JSON"), ("4453", "Connect 4")] {
        Harness::new("othello").input(Input::Paste(text.into())).wait_for(form).hides("no such");
    }
}

#[test]
fn a_random_start_is_nobodys_to_take_back_and_comes_anew_with_each_game() {
    let mut app = Harness::new("othello");
    let board = |app: &mut Harness| app.screen(|screen: &mut OthelloScreen| screen.mode.board());
    app.keys("n<Right><Up><Up><Right><Enter>").shows("8 moves are random").hides("u undo");
    let first = board(&mut app);
    app.keys("<Enter>uu");
    assert_eq!((first.plies.len(), board(&mut app)), (8, first.clone()));
    let second = board(app.keys("n<Enter>").shows("8 moves are random"));
    assert_ne!(second, first);
    assert_eq!(board(app.relaunch().hides("u undo")), second);
}

#[test]
fn the_opening_is_named_in_the_tab_and_on_the_study_board() {
    let mut app = for_two(Harness::new("othello"));
    app.keys("c4e3").shows("Moves: Perpendicular").keys("f6e6f5").shows("Moves: Tiger");
    app.keys("w<End>").shows(" Tiger ─╯").keys("<Left>").shows("Perpendicular Opening ─╯");
}

#[test]
fn the_markers_can_be_switched_off_and_stay_off() {
    let mut app = lettered();
    let legal = app.screen(|it: &mut OthelloScreen| it.board.view.middle("f5".parse().unwrap()));
    assert_ne!(app.buffer[legal].symbol(), " ");
    assert_eq!(app.keys("l").buffer[legal].symbol(), " ");
    app.relaunch().shows("Click a square");
}

#[test]
fn small_discs_grow_no_whiskers_in_full_colour() {
    let overrides = Overrides { depth: ColourDepth::Full, ..Overrides::default() };
    assert_eq!(Harness::with("othello", overrides).text(), Harness::new("othello").text());
}

#[test]
fn the_help_starts_with_making_a_move() {
    let mut app = Harness::new("othello");
    assert_eq!(app.keys("?").find("move the cursor").y, app.find("Keys").y + 1);
}
