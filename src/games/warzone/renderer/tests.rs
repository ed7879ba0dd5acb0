use std::collections::HashSet;
use std::path::Path;
use std::time::Instant;

use proptest::prelude::*;
use ratatui::buffer::Buffer;
use rayon::prelude::*;

use super::*;
use crate::games::warzone::map::{self, Draft, Strictness};
use crate::testing::{corpus, seeded};
use crate::text::Text;
use crate::ui::ThemeName;

/// The panes of an 80x24 and a 160x48 window.
const SMALL: Rect = Rect::new(1, 2, 58, 15);
const LARGE: Rect = Rect::new(1, 2, 121, 35);

fn colour() -> Theme {
    Theme::new(ThemeName::Terminal, false)
}

fn plain() -> Theme {
    Theme::new(ThemeName::Monochrome, true)
}

fn playable(file: &str) -> Option<Arc<Map>> {
    Some(Arc::new(file.parse::<Draft>().ok()?.validate(Strictness::Lenient).ok()?.0))
}

fn bundled(name: &str) -> Arc<Map> {
    playable(map::find(name, Path::new(name)).unwrap().as_str()).unwrap()
}

/// A one-way ring through `places`, with more borders both ways.
fn invented(places: &[String], borders: &[(usize, usize)]) -> Arc<Map> {
    let count = places.len();
    let countries: String = places
        .iter()
        .enumerate()
        .map(|(id, at)| format!("{id} T{id} {} {at}\n", id % 2 + 1))
        .collect();
    let ring = (0..count).map(|id| (id, id + 1));
    let borders: String = (ring.chain(borders.iter().flat_map(|&(a, b)| [(a, b), (b, a)])))
        .map(|(from, to)| format!("{} {}\n", from % count, to % count))
        .collect();
    playable(&format!("[continents]\nA 1\n日本 2\n[countries]\n{countries}[borders]\n{borders}"))
        .unwrap()
}

fn holdings(map: &Map) -> Vec<Holding> {
    let holding = |index: usize| Holding { seat: Some(index % 6), armies: index as u64 * 7 % 120 };
    (0..map.len()).map(holding).collect()
}

fn frame(renderer: &mut MapRenderer, area: Rect, theme: Theme, scene: &Scene<'_>) -> Buffer {
    let mut buffer = Buffer::empty(area);
    let mut painter = Painter::new(&mut buffer, theme, Instant::now());
    renderer.draw(&mut painter, area, scene);
    painter.finish();
    buffer
}

fn text(buffer: &Buffer, area: Rect) -> String {
    let rows = area.intersection(buffer.area).rows();
    let row = |row: Rect| row.positions().map(|at| buffer[at].symbol()).collect::<String>();
    rows.map(|cells| row(cells).trim_end().to_owned() + "\n").collect()
}

/// What touches is a border both ways, and every other border is a lane between the two coasts.
fn assert_truthful(map: &Map, level: &ZoomLevel, name: &str) {
    let owner = |at: Cell| level.land.at(Point::new(at.x as f32, at.y as f32));
    let mut shown = HashSet::new();
    for at in Cell::new(0, 0).through(Cell::new(level.size.x, 2 * level.size.y)) {
        let Some(id) = owner(at) else { continue };
        shown.extend(at.around(1, 1).filter_map(owner).filter(|&to| to != id).map(|to| (id, to)));
    }
    for lane in &level.lanes {
        for (end, id) in [(lane.path[0], lane.from), (*lane.path.last().unwrap(), lane.to)] {
            let end = Cell::new(end.x.floor() as i32, end.y.floor() as i32);
            assert!(
                end.around(1, 1).any(|at| owner(at) == Some(id)),
                "{name}: a lane misses {id:?}"
            );
        }
        assert!(shown.insert((lane.from, lane.to)), "{name}: a border is shown twice");
        shown.extend((!lane.one_way).then_some((lane.to, lane.from)));
    }
    let borders =
        map.territories().flat_map(|id| map.neighbours(id).iter().map(move |&to| (id, to)));
    assert_eq!(shown.symmetric_difference(&borders.collect()).next(), None, "{name}");
}

/// Each territory can be brought into view and clicked, and then shows its armies.
fn assert_readable(map: &Arc<Map>, area: Rect, theme: Theme, name: &str) {
    let (mut renderer, holdings) = (MapRenderer::new(Arc::clone(map), area, &theme), holdings(map));
    for id in map.territories() {
        renderer.centre_on(id);
        let scene = Scene { holdings: &holdings, selected: Some(id), ..Scene::default() };
        let buffer = frame(&mut renderer, area, theme, &scene);
        let at = renderer.position_of(id).unwrap();
        assert_eq!(renderer.territory_at(at), Some(id), "{name}");
        let row = text(&buffer, Rect::new(at.x.saturating_sub(3), at.y, 8, 1));
        let armies = holdings[id.index()].armies.to_string();
        let mut numbers = row.split(|c: char| !c.is_ascii_digit());
        assert!(numbers.any(|number| number == armies), "{name}: {armies} is not in {row}");
    }
}

/// The arrow keys lead from the first territory to every other, and back.
fn assert_reached_by_arrow_keys(renderer: &MapRenderer, name: &str) {
    let steps = renderer.map.territories().flat_map(|from| {
        let ends = Direction::ALL.map(|direction| renderer.step(from, direction));
        ends.into_iter().flatten().map(move |to| (from.index() as u32, to.index() as u32))
    });
    let graph = petgraph::graph::DiGraph::<(), ()>::from_edges(steps);
    assert!(petgraph::algo::kosaraju_scc(&graph).len() <= 1, "{name}");
    assert_eq!(graph.node_count().max(1), renderer.map.len(), "{name}");
}

fn assert_playable(map: &Arc<Map>, area: Rect, theme: Theme, name: &str) {
    let mut renderer = MapRenderer::new(Arc::clone(map), area, &theme);
    loop {
        let name =
            format!("{name} at {area}, {:?}, level {}", renderer.resolution, renderer.current);
        assert_truthful(map, renderer.level(), &name);
        assert_reached_by_arrow_keys(&renderer, &name);
        if !renderer.zoom(1, None) {
            break;
        }
    }
    assert_readable(map, area, theme, name);
}

fn assert_playable_anywhere(map: &Arc<Map>, name: &str) {
    for (area, theme) in [(SMALL, colour()), (SMALL, plain()), (LARGE, colour())] {
        assert_playable(map, area, theme, name);
    }
}

#[test]
fn bundled_maps_are_drawn_truthfully() {
    for name in map::bundled_names() {
        assert_playable_anywhere(&bundled(name), name);
    }
}

#[test]
#[ignore = "needs GAMEBOARD_CORPUS"]
fn published_maps_are_drawn_truthfully() {
    let table = Text::read(&corpus("maps/EXPECTED.tsv")).unwrap();
    let rows = table.lines().map(|row| row.text.split(' ').collect::<Vec<_>>());
    let names: Vec<_> = rows.filter(|row| row[4] == "valid").map(|row| row[0]).collect();
    assert!(!names.is_empty());
    names.par_iter().for_each(|name| {
        let file = Text::read(&corpus("maps").join(name)).unwrap();
        assert_playable_anywhere(&playable(file.as_str()).unwrap(), name);
    });
}

#[test]
fn a_map_too_large_to_weigh_in_pairs_is_drawn_truthfully() {
    let count = layout::MAX_PAIRED + 1;
    let map =
        invented(&vec![String::new(); count], &(1..count).map(|id| (0, id)).collect::<Vec<_>>());
    let mut renderer = MapRenderer::new(Arc::clone(&map), SMALL, &colour());
    let last = map.territories().last().unwrap();
    renderer.centre_on(last);
    assert_eq!(renderer.territory_at(renderer.position_of(last).unwrap()), Some(last));
    assert_truthful(&map, renderer.level(), "a hub");
}

#[test]
fn the_whole_world_can_be_read_in_the_smallest_window() {
    let renderer = MapRenderer::new(bundled("world"), SMALL, &colour());
    assert_eq!(renderer.level().boxes.detail, Detail::Armies);
    assert!(renderer.map.territories().all(|id| renderer.position_of(id).is_some()));
    assert_eq!(renderer.level().captions.len(), 6);
    let [alaska, chukotka] = ["Alaska", "Chukotka"].map(|name| renderer.map.find(name).unwrap());
    let lane = renderer.level().lanes.iter().find(|lane| lane.joins(alaska, chukotka)).unwrap();
    assert_eq!(lane.loose_ends().unwrap().map(|(end, _)| end.cell().x), [0, 57]);
}

#[test]
fn a_turn_shows_without_colour() {
    let map = bundled("skerries");
    let [otter, beacon, tern, bracken] =
        ["Otter", "Beacon", "Tern", "Bracken"].map(|name| map.find(name).unwrap());
    let scene = Scene {
        holdings: &holdings(&map),
        selected: Some(otter),
        target: Some(beacon),
        arrows: &[Arrow { from: tern, to: bracken, armies: Some(9), attacker: Some(0) }],
        flash: Some(Flash { at: bracken, progress: 0.5 }),
        ..Scene::default()
    };
    let area = Rect::new(0, 0, 76, 22);
    let mut renderer = MapRenderer::new(Arc::clone(&map), area, &plain());
    let pictures = [Theme::new(ThemeName::Monochrome, false), plain()]
        .map(|theme| text(&frame(&mut renderer, area, theme, &scene), area));
    insta::assert_snapshot!(pictures.concat());
}

#[test]
fn zooming_keeps_the_pivot_and_panning_stops_at_the_edge() {
    let mut renderer = MapRenderer::new(bundled("world"), SMALL, &colour());
    let congo = renderer.map.find("Congo").unwrap();
    let pivot = renderer.position_of(congo).unwrap();
    assert!(!renderer.zoom(-1, None) && renderer.zoom(2, Some(pivot)));
    assert_eq!((renderer.territory_at(pivot), renderer.current), (Some(congo), 2));
    let before = renderer.position_of(congo).unwrap();
    renderer.pan(3, -1);
    assert_eq!(renderer.position_of(congo), Some(Position::new(before.x - 3, before.y + 1)));
    renderer.pan(i32::MIN, i32::MIN);
    renderer.pan(1, 0);
    assert_eq!(renderer.origin(), Cell::new(1, 0));
}

#[test]
fn arrow_keys_go_the_way_that_they_point() {
    let renderer = MapRenderer::new(bundled("world"), LARGE, &colour());
    let name = |id: Option<_>| id.map(|id| renderer.map.territory(id).name());
    let guinea = renderer.map.find("Guinea").unwrap();
    let ways = [Direction::Up, Direction::Right, Direction::Left];
    assert_eq!(
        ways.map(|way| name(renderer.step(guinea, way))),
        ["Maghreb", "Congo", "Amazonia"].map(Some)
    );
    let neighbours = renderer.map.neighbours(guinea).iter().copied();
    assert_eq!(name(renderer.step_among(guinea, Direction::Left, neighbours)), Some("Amazonia"));
}

#[test]
fn a_thumbnail_holds_every_continent() {
    let (map, area) = (bundled("world"), Rect::new(0, 0, 24, 7));
    let mut buffer = Buffer::empty(area);
    let mut painter = Painter::new(&mut buffer, colour(), Instant::now());
    MapRenderer::new(map, LARGE, &colour()).draw_thumbnail(&mut painter, area, &Scene::default());
    let colours: HashSet<_> = buffer.content.iter().map(|cell| cell.bg).collect();
    assert_eq!(colours.len(), 6 + 1);
}

#[test]
fn huge_armies_fit_three_cells() {
    let numbers = [0, 999, 1000, 12_999, 345_000, 1_000_000, u64::MAX];
    assert_eq!(numbers.map(labels::short_number), ["0", "999", "1k", "12k", ".3M", "1M", "18E"]);
}

fn any_map() -> impl Strategy<Value = Arc<Map>> {
    let place = "|0 0|[0-3] 0|[0-9]{1,3} [0-9]{1,3}|-?2147483647 [0-9]";
    let borders = prop::collection::vec((0..30_usize, 0..30_usize), 0..60);
    (prop::collection::vec(place, 1..30), borders)
        .prop_map(|(places, borders)| invented(&places, &borders))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_map_is_drawn_truthfully(map in any_map(), ascii: bool) {
        assert_playable(&map, SMALL, Theme::new(ThemeName::Dark, ascii), "an invented map");
    }

    #[test]
    fn nothing_is_drawn_outside_any_pane(
        map in any_map(),
        width in prop_oneof![0..4_u16, 0..500_u16],
        height in prop_oneof![0..4_u16, 0..200_u16],
    ) {
        let (area, holdings) = (Rect::new(1, 1, width, height), holdings(&map));
        let (first, last) = (map.territories().next().unwrap(), map.territories().last().unwrap());
        let arrows = [Arrow { from: first, to: last, armies: Some(u64::MAX), attacker: None }];
        let scene = Scene { holdings: &holdings, arrows: &arrows, ..Scene::default() };
        let mut renderer = MapRenderer::new(map, SMALL, &colour());
        let mut buffer = Buffer::empty(Rect::new(0, 0, width + 2, height + 2));
        let mut painter = Painter::new(&mut buffer, colour(), Instant::now());
        renderer.fit(area, &colour());
        renderer.centre_on(last);
        renderer.draw(&mut painter, area, &scene);
        renderer.draw_thumbnail(&mut painter, area, &scene);
        let mut outside = buffer.area.positions().filter(|&at| !area.contains(at));
        prop_assert!(outside.all(|at| buffer[at] == ratatui::buffer::Cell::EMPTY));
    }
}
