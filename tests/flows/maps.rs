use serde_json::json;

use crate::support::{Home, objects};

const ISLES: &str = "[Continents]\nÎles=2\n[Territories]\nRé,1,1,îles,Yeu\nYeu,2,2,Îles,RÉ\n";

#[test]
fn check_gives_a_verdict_on_each_map() {
    let arguments = ["warzone", "check", "world", "invalid/unknown-neighbour"];
    let expected = "world: valid (42 territories, 6 continents)\n\
        invalid/unknown-neighbour: invalid, but playable after \"validatemap --lenient\" \
        (5 territories, 2 continents)\n  \
        line 8: \"Fjord\" borders \"Atlantis\", which is not defined\n";
    assert_eq!(Home::new().run(&arguments, ""), (1, expected.to_owned(), String::new()));
}

#[test]
fn check_reads_windows_files_and_standard_input() {
    let home = Home::new();
    let latin: Vec<u8> = ISLES.replace('\n', "\r\n").chars().map(|c| c as u8).collect();
    home.write("world.map", latin);
    let (status, output, _) = home.run(&["warzone", "check", "world.map", "-", "--json"], ISLES);
    let verdict = |file| {
        json!({
            "file": file, "territories": 2, "continents": 1,
            "valid": true, "playable": true, "problems": [],
        })
    };
    assert_eq!((status, objects(&output)), (0, vec![verdict("world.map"), verdict("-")]));
}

#[test]
fn check_also_answers_for_files_that_do_not_load() {
    let home = Home::new();
    home.write("empty.map", "");
    home.write("picture.map", b"BM\0\0");
    let arguments = ["warzone", "check", "--json", "empty.map", "picture.map", "wrold", "."];
    let (status, output, _) = home.run(&arguments, "");
    let causes = ["the file is empty", "this is not text", "did you mean \"world\"?", "a folder"];
    assert_eq!((status, objects(&output).len()), (1, causes.len()));
    for (verdict, cause) in objects(&output).iter().zip(causes) {
        assert_eq!((&verdict["playable"], &verdict["territories"]), (&json!(false), &json!(0)));
        assert!(verdict["problems"][0].as_str().unwrap().contains(cause), "{verdict}");
    }
}
