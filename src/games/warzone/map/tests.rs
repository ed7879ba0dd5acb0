use std::collections::HashSet;
use std::path::Path;

use proptest::prelude::*;

use super::problem::Fault;
use super::*;
use crate::testing::{corpus, seeded};
use crate::text::Text;

fn bundled(name: &str) -> Text {
    find(name, Path::new(name)).unwrap()
}

fn valid(file: &str) -> Map {
    file.parse::<Draft>().unwrap().validate(Strictness::Strict).unwrap().0
}

fn messages(problems: &[Problem]) -> Vec<String> {
    problems.iter().map(Problem::to_string).collect()
}

fn names<'m>(map: &'m Map, ids: &[TerritoryId]) -> Vec<&'m str> {
    ids.iter().map(|&id| map.territory(id).name()).collect()
}

/// A Domination map whose territories stand in a ring.
fn ring(names: &[impl AsRef<str>]) -> Map {
    let numbered = || names.iter().map(AsRef::as_ref).zip(1..);
    let countries: String = numbered().map(|(name, id)| format!("{id} {name} 1\n")).collect();
    let borders: String =
        numbered().map(|(_, id)| format!("{id} {}\n", id % names.len() + 1)).collect();
    valid(&format!("[continents]\nAll 1\n[countries]\n{countries}[borders]\n{borders}"))
}

fn assert_all_can_be_typed(map: &Map) {
    for id in map.territories() {
        let (name, label) = (map.territory(id).name(), map.territory(id).label());
        for typed in [name, &format!("\"{name}\""), label, &label.to_lowercase()] {
            assert_eq!(map.find(typed), Ok(id), "{typed} for {name}");
        }
    }
}

#[test]
fn bundled_maps_are_valid() {
    let sizes = bundled_names().into_iter().map(|name| {
        let map = valid(bundled(name).as_str());
        assert_all_can_be_typed(&map);
        (name, map.len(), map.continents().len())
    });
    let expected = [
        ("world", 42, 6),
        ("caldera", 19, 6),
        ("kraken", 33, 8),
        ("realms", 109, 15),
        ("skerries", 13, 4),
    ];
    assert_eq!(sizes.collect::<Vec<_>>(), expected);
}

#[test]
fn each_invalid_map_is_told_its_fault() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("maps/invalid");
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    let reports = paths.iter().map(|path| {
        let name = format!("invalid/{}", path.file_stem().unwrap().display());
        let lines = match Draft::parse(&bundled(&name)) {
            Err(error) => vec![error.to_string()],
            Ok(draft) => {
                let problems = draft.validate(Strictness::Strict).unwrap_err();
                let warnings = draft.validate(Strictness::Lenient).map(|(_, warnings)| warnings);
                [messages(&problems), messages(&warnings.unwrap_or_default())].concat()
            }
        };
        format!("{name}\n  {}\n", lines.join("\n  "))
    });
    insta::assert_snapshot!(reports.collect::<String>());
}

#[test]
fn conquest_files_are_read_as_people_write_them() {
    let map = valid(
        "My map\n[ TERRITORIES ]\n\
         King's Lynn , 1 , 2 , fens , 7, 7 ,KING'S LYNN,\n\
         ; a comment\n\
         7,-3,4,Fens,Fens,King's Lynn\n\
         Fens,,,Wolds,king's lynn\n\
         [continents]\nFens = 0\n# a remark\nWolds=-2",
    );
    let [lynn, seven, fens] = [0, 1, 2].map(TerritoryId);
    assert_eq!(names(&map, map.neighbours(lynn)), ["7"]);
    assert_eq!(names(&map, map.approaches(lynn)), ["7", "Fens"]);
    assert!(map.borders(seven, fens) && !map.borders(fens, seven));
    let positions = [seven, fens].map(|id| map.territory(id).position());
    assert_eq!(positions, [Some((-3, 4)), None]);
    let wolds = map.continent(map.territory(fens).continent());
    assert_eq!((wolds.name(), wolds.bonus(), wolds.territories()), ("Wolds", -2, &[fens][..]));
}

#[test]
fn domination_files_keep_their_order_and_get_unique_names() {
    let map = valid(
        "; a map\n[files]\npic a.png\n[continents]\nFar_East 3 red\nFar East 1\n[countries]\n\
         9 Old_Docks 1 10 20\n4 old docks 2 30 40 ; twice\n5 Old_Docks-2 2\n\
         [borders]\n9 4\n4 9 4\n04 5\n5 4",
    );
    let all: Vec<_> = map.territories().collect();
    assert_eq!(names(&map, &all), ["Old Docks", "old docks-3", "Old Docks-2"]);
    assert_eq!(map.neighbours(all[1]), [all[0], all[2]]);
    let continents: Vec<_> = map.continents().map(|id| map.continent(id).name()).collect();
    assert_eq!(continents, ["Far East", "Far East-2"]);
}

#[test]
fn every_problem_is_reported_in_the_order_of_the_lines() {
    let file = "[Continents]\nA=1\nB=9999999999\nC=1\n[Territories]\nOne,1,1,A,Twoo\nTwo,1,1,A,One";
    let problems = file.parse::<Draft>().unwrap().validate(Strictness::Lenient).unwrap_err();
    let lines: Vec<_> = problems.iter().map(Problem::line).collect();
    assert_eq!(lines, [Some(2), Some(3), Some(4), Some(6), None]);
    assert!(problems[1].to_string().contains("the bonus is outside"));
    assert!(problems[3].to_string().ends_with("did you mean \"Two\"?"));
}

#[test]
fn dropping_an_empty_continent_renumbers_the_rest() {
    let draft: Draft = "[Continents]\nA=1\nB=2\n[Territories]\nOne,1,1,B".parse().unwrap();
    let (map, _) = draft.validate(Strictness::Lenient).unwrap();
    assert_eq!(map.continents().len(), 1);
    assert_eq!(map.continent(map.territory(TerritoryId(0)).continent()).name(), "B");
}

#[test]
fn territories_are_found_as_people_type_them() {
    let map = ring(&["São_Paulo", "Niger", "Nigeria", "North_Africa", "Natal", "Perú", "Peru"]);
    let found = |typed| map.find(typed).map(|id| map.territory(id).name());
    for typed in ["SÃO PAULO", "'sao paulo'", "sao_paulo", "s", "spa", "Sa\u{303}o  Paulo"] {
        assert_eq!(found(typed), Ok("São Paulo"), "{typed}");
    }
    assert_eq!(["niger", "nigeri", "naf"].map(found), ["Niger", "Nigeria", "North Africa"].map(Ok));
    assert_eq!(["perú", "peru"].map(found), ["Perú", "Peru"].map(Ok));
    let refusal = |typed| found(typed).unwrap_err().to_string();
    assert_eq!(refusal("ni"), "\"ni\" could be Niger (Nig) or Nigeria (Nie).");
    assert_eq!(refusal("Natel"), "There is no territory \"Natel\". Did you mean \"Natal\"?");
    assert_eq!(refusal("\"\""), "The name of a territory is missing.");
    assert_eq!(found("n").unwrap_err().candidates().len(), 4);
}

#[test]
fn labels_are_natural_but_never_mean_another_territory() {
    let map = ring(&["New_South_Wales", "Territory08", "Ural", "Ura", "N_Atlantic", "Natal", "?"]);
    let labels: Vec<_> = map.territories().map(|id| map.territory(id).label()).collect();
    assert_eq!(labels, ["NSW", "T08", "Url", "Ura", "Nal", "Nat", "X1"]);
}

/// A record holds commands as typed, labels included, so no label may ever change.
#[test]
fn labels_stay_as_records_know_them() {
    let labels = |map: &Map| -> Vec<_> {
        map.territories().map(|id| map.territory(id).label().to_owned()).collect()
    };
    let bundled = bundled_names().into_iter().map(|name| {
        (name, Draft::parse(&bundled(name)).unwrap().validate(Strictness::Strict).unwrap().0)
    });
    let awkward = "The_Wash Isle_of_Man Rio_de_Janeiro Land's_End St._John's_Wood_East Åland 東京 \
        7 1984 Area_51 B52 Sector_1234 X Xi Xia Xian Mar Mars Marsh Marshal Dock Dock dock - ?";
    let crowd = |size| ring(&Vec::from_iter((0..size).map(|id| format!("Land_{id}_East"))));
    let made = [("awkward", ring(&Vec::from_iter(awkward.split(' ')))), ("crowded", crowd(80))];
    let mut lines: Vec<_> =
        bundled.chain(made).map(|(name, map)| (name, labels(&map).join(" "))).collect();
    // Either side of the size at which contractions are given up.
    for (name, size) in [("large", 5000), ("vast", 5001)] {
        let labels = labels(&crowd(size));
        let sample = labels[..20].iter().chain(labels.iter().step_by(500));
        lines.push((name, Vec::from_iter(sample.cloned()).join(" ")));
    }
    let text: String = lines.iter().map(|(name, labels)| format!("{name}: {labels}\n")).collect();
    assert_eq!(text, include_str!("../../../../tests/fixtures/warzone-labels.txt"));
}

#[test]
fn a_missing_map_gets_a_suggestion() {
    let refusal = |name| find(name, Path::new(name)).unwrap_err().to_string();
    assert_eq!(refusal("wrold"), "wrold: no such file or folder; did you mean \"world\"?");
    assert!(refusal("atlantis").contains("expected a map file or one of world, caldera"));
    assert_eq!(bundled("\"World.map\"").name(), "world");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_names_can_be_typed(names in prop::collection::vec("[abÁ12_'-]{1,4}", 1..60)) {
        assert_all_can_be_typed(&ring(&names));
    }

    #[test]
    fn connected_means_that_all_reach_all(borders in prop::collection::vec((0..5, 0..5), 0..16)) {
        let countries: String = (0..5).map(|id| format!("{id} T 1\n")).collect();
        let lines: String = borders.iter().map(|(from, to)| format!("{from} {to}\n")).collect();
        let file = format!("[continents]\nAll 1\n[countries]\n{countries}[borders]\n{lines}");
        let mut reach: HashSet<_> = (0..5).map(|id| (id, id)).collect();
        for _ in 0..5 {
            for &(from, to) in &borders {
                let starts: Vec<_> = (0..5).filter(|&id| reach.contains(&(id, from))).collect();
                reach.extend(starts.into_iter().map(|start| (start, to)));
            }
        }
        let verdict = file.parse::<Draft>().unwrap().validate(Strictness::Lenient);
        prop_assert_eq!(verdict.is_ok(), reach.len() == 25);
    }

    #[test]
    fn a_damaged_map_is_refused_or_playable(
        name in prop::sample::select(vec!["skerries", "invalid/bad-border-line"]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[,=;_ \n0-9é\\[\\]]?"), 1..6),
    ) {
        let mut pieces: Vec<_> = bundled(name).as_str().chars().map(String::from).collect();
        for (at, piece) in edits {
            *at.get_mut(&mut pieces) = piece;
        }
        match pieces.concat().parse::<Draft>().map(|draft| draft.validate(Strictness::Lenient)) {
            Ok(Ok((map, _))) => assert_all_can_be_typed(&map),
            Ok(Err(problems)) => prop_assert!(!problems.iter().all(Problem::is_forgivable)),
            Err(problem) => prop_assert_eq!(problem.fault, Fault::NotAMap),
        }
    }
}

#[test]
#[ignore = "needs GAMEBOARD_CORPUS"]
fn published_maps_get_the_expected_counts_and_verdicts() {
    let table = Text::read(&corpus("maps/EXPECTED.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let fields: Vec<_> = row.text.split(' ').collect();
        let file = fields[0];
        let text = Text::read(&corpus("maps").join(file)).unwrap();
        let draft = Draft::parse(&text).unwrap_or_default();
        let verdict = |strictness| draft.validate(strictness).map_or("invalid", |_| "valid");
        let found = format!(
            "{} {} {} {}",
            draft.territory_count(),
            draft.continent_count(),
            verdict(Strictness::Strict),
            verdict(Strictness::Lenient)
        );
        assert_eq!(found, fields[1..5].join(" "), "{file}");
        if let Ok((map, _)) = draft.validate(Strictness::Lenient) {
            assert_all_can_be_typed(&map);
            assert!(map.territories().all(|id| map.territory(id).label().len() <= 3), "{file}");
        }
    }
}

#[test]
fn a_flood_of_problems_is_counted_and_still_decides_the_verdict() {
    let strays = ",x".repeat(100_002);
    let file = format!("[Continents]\nAll=1\n[Territories]\nA,0,0,All{strays}");
    let (_, warnings) = file.parse::<Draft>().unwrap().validate(Strictness::Lenient).unwrap();
    assert_eq!(warnings.len(), 100_001);
    assert!(warnings[100_000].to_string().starts_with("2 more, past the limit of 100000"));

    let strays = " 9".repeat(100_001);
    let file = format!("[continents]\nAll 1\n[countries]\n1 A 1\n[borders]\n1{strays}\nx\n1 9");
    assert!(file.parse::<Draft>().unwrap().validate(Strictness::Lenient).is_err());
    let endless = "[Territories]".to_owned() + &"\n".repeat(2_500_001);
    assert!(endless.parse::<Draft>().unwrap_err().to_string().contains("limit of 2500000 lines"));
}
