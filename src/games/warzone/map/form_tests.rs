//! The less usual ways to write and to name a map.

use std::path::Path;

use super::*;

/// Each territory with its continent and that continent's bonus.
fn homes(file: &str) -> Vec<String> {
    let (map, _) = file.parse::<Draft>().unwrap().validate(Strictness::Strict).unwrap();
    let home = |id| {
        let continent = map.continent(map.territory(id).continent());
        format!("{} in {} +{}", map.territory(id).name(), continent.name(), continent.bonus())
    };
    map.territories().map(home).collect()
}

#[test]
fn a_continent_may_have_a_number_or_a_name_that_looks_like_something_else() {
    for (continents, bay, tor) in [
        ("2 Hills 7\n1 Coast 1", "Coast +1", "Hills +7"),
        ("2. High Hills 7 red\n# a remark\n1. Coast 1", "Coast +1", "High Hills +7"),
        ("7 Seas 5\n12 Colonies 3", "7 Seas +5", "12 Colonies +3"),
        ("2 5 red\n1 3 blue", "2 +5", "1 +3"),
        ("#1_North 2 red\n#Old 4\nSouth 1", "#1 North +2", "South +1"),
        ("# drawn 2020\n#North 2\nSouth 1", "#North +2", "South +1"),
        ("#1_Old 4\nNorth 2\nSouth 1", "North +2", "South +1"),
    ] {
        let file = format!(
            "[continents]\n{continents}\n[countries]\n1 Bay 1\n2 Tor 2\n[borders]\n1 2\n2 1"
        );
        assert_eq!(homes(&file), [format!("Bay in {bay}"), format!("Tor in {tor}")]);
    }
}

#[test]
fn a_conquest_map_needs_no_coordinates() {
    let file = "[Continents]\nIsles=2\n[Territories]\n# Name, Continent, Neighbours\n\
        Holm,Isles,Skerry\nSkerry,isles,Holm,Stack\nStack,5,5,Isles,Skerry";
    assert_eq!(homes(file), ["Holm in Isles +2", "Skerry in Isles +2", "Stack in Isles +2"]);
    let slip: Draft = file.replace("isles", "Isels").parse().unwrap();
    assert!(slip.problems().iter().any(|it| it.to_string().contains("did you mean \"Isles\"")));
}

#[test]
fn a_file_is_found_in_any_case_and_without_its_ending() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("Mine/lagoon")).unwrap();
    std::fs::write(folder.path().join("Mine/lagoon.map"), "[Map]").unwrap();
    for typed in ["Mine/Lagoon.MAP", "mine/lagoon", "MINE/LAGOON"] {
        let text = find_beside(typed, Path::new(typed), Some(folder.path())).unwrap();
        assert_eq!(text.as_str(), "[Map]\n");
    }
}

#[test]
fn a_form_that_is_not_read_is_named() {
    assert!("{\"a\": 1}".parse::<Draft>().unwrap_err().to_string().contains("looks like JSON"));
    let address = "https://example.org/a.map";
    assert!(find(address, Path::new(address)).unwrap_err().cause.contains("a web address"));
}
