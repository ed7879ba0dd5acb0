use std::path::Path;

use super::*;

#[test]
fn the_world_is_valid() {
    let draft = Draft::parse(&find("world", Path::new("world")).unwrap()).unwrap();
    let (map, _) = draft.validate(Strictness::Strict).unwrap();
    assert_eq!((map.len(), map.continents().len()), (42, 6));
}
