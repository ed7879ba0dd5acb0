use std::fs;
use std::path::Path;

use crate::runtime::{Flow, Input};
use crate::testing::Harness;

const QUESTION: &str = "Replace the file?";
/// Each tab that writes files, and the keys that lead up to the name.
const WRITERS: [(&str, &str); 4] = [
    ("othello", "x<Down><C-u>"),
    ("connect", "4x<C-u>"),
    ("ownership", "save "),
    ("warzone", "save "),
];

fn write_to<'a>(app: &'a mut Harness, keys: &str, name: &str) -> &'a mut Harness {
    app.keys(keys).input(Input::Paste(name.to_owned())).keys("<Enter>")
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_file_is_replaced_only_after_a_yes() {
    for (tab, keys) in WRITERS {
        for answer in ["<Esc>", "<Enter>", "n", "<Tab><F2><A-6><Esc>", "y"] {
            let mut app = Harness::new(tab);
            let file = app.home().join("list.txt");
            fs::write(&file, "B12").unwrap();
            write_to(&mut app, keys, file.to_str().unwrap()).shows(QUESTION).shows("3 bytes");
            assert_eq!(read(&file), "B12");
            app.keys(answer).hides(QUESTION);
            assert_eq!(read(&file) == "B12", answer != "y", "{tab} {answer}");
        }
    }
}

#[test]
fn even_a_file_just_written_is_asked_about_and_quotes_are_no_part_of_its_name() {
    for (tab, keys) in WRITERS {
        let mut app = Harness::new(tab);
        let file = app.home().join("my game.txt");
        let name = format!("\"{}\"", file.display());
        write_to(&mut app, keys, &name).hides(QUESTION);
        assert!(file.is_file(), "{tab}");
        write_to(&mut app, keys.trim_start_matches('4'), &name)
            .shows(QUESTION)
            .resize(3, 3)
            .resize(80, 24);
        assert_eq!(app.keys("<C-q>").flow, Flow::Quit);
    }
}

#[test]
fn a_no_goes_back_to_the_export_dialog_and_the_ending_counts() {
    let mut app = Harness::new("othello");
    let (file, name) = (app.home().join("my game.txt"), app.home().join("my game"));
    fs::write(&file, "milk").unwrap();
    write_to(&mut app, "x<Down><C-u>", &format!("\"{}\"", name.display())).shows(QUESTION);
    app.click_on("Enter keep it").shows("Export the game").keys("<Enter>").click_on("y replace");
    app.hides("Export the game").shows("Wrote");
    assert_ne!(read(&file), "milk");
}

#[test]
fn a_read_only_file_is_kept() {
    for (tab, keys) in WRITERS {
        let mut app = Harness::new(tab);
        let file = app.home().join("kept.txt");
        fs::write(&file, "4453").unwrap();
        let mut permissions = file.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&file, permissions).unwrap();
        write_to(&mut app, keys, file.to_str().unwrap()).hides(QUESTION).shows("only");
        assert_eq!(read(&file), "4453");
    }
}

#[test]
fn pasted_lines_wait_for_each_answer() {
    let mut app = Harness::new("ownership");
    let file = app.home().join("board.txt");
    let lines =
        format!("new c 1 1\nsave {0}\nnew c 2 2\nsave {0}\nnew c 3 3\nsave {0}", file.display());
    write_to(&mut app, "", &lines).shows(QUESTION).hides("3x3");
    app.keys("y").shows(QUESTION).keys("n").hides(QUESTION).shows("3x3");
    assert_eq!(read(&file), "c\n2 2\nd\n");
}

#[test]
fn every_path_field_completes() {
    for (tab, keys) in [
        ("othello", "i"),
        ("othello", "x<Down><C-u>"),
        ("connect", "i"),
        ("connect", "4x<C-u>"),
        ("samples", "f"),
        ("samples", "<F3><Up><C-u>"),
        ("warzone", "<F2><Down><Enter>/"),
        ("warzone", "loadmap "),
        ("ownership", "load "),
    ] {
        let mut app = Harness::new(tab);
        let folder = app.home().join("My Games");
        fs::create_dir(&folder).unwrap();
        for name in ["first.txt", "final.txt"] {
            fs::write(folder.join(name), "").unwrap();
        }
        let stem = format!("\"{}/My G", app.home().display());
        app.keys(keys);
        app.input(Input::Paste(stem)).keys("<Tab><Tab>").shows("Games/fi");
        app.keys("<Tab>").shows("final.txt").shows("first.txt");
        app.keys("r<Tab>").shows("/first.txt");
    }
}
