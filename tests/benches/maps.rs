//! Loading and validating huge maps, of ordinary and of awkward shapes.
//!
//! Each shape is timed at two sizes, so that anything worse than linear shows.

use std::fmt::Write;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use gameboard::games::warzone::{Draft, Strictness};

const TERRITORIES: usize = 100_000;
const BUDGET: Duration = Duration::from_secs(1);

/// A name, the map of a given size, and whether lenient validation accepts it.
type Shape = (&'static str, fn(usize) -> String, bool);

const SHAPES: [Shape; 7] = [
    ("grid, six borders each", grid, true),
    ("one long chain", |size| conquest(size, 1, |id| [id + size - 1, id + 1]), true),
    ("a hub", hub, true),
    ("a continent each", |size| conquest(size, size, |id| [id + 1]), true),
    ("all names alike", namesakes, true),
    ("every neighbour unknown", |size| grid(size).replace(",Land", ",Lund"), false),
    ("every line bad", |size| grid(size).replace(",Realm", "x,Realm"), false),
];

fn conquest<Neighbours: IntoIterator<Item = usize>>(
    size: usize,
    continents: usize,
    neighbours: impl Fn(usize) -> Neighbours,
) -> String {
    let mut file = String::from("[Continents]\n");
    file.extend((0..continents).map(|continent| format!("Realm {continent}=3\n")));
    file += "[Territories]";
    for id in 0..size {
        let (x, y, continent) = (id % 250, id / 250, id * continents / size);
        write!(file, "\nLand {id},{x},{y},Realm {continent}").unwrap();
        file.extend(neighbours(id).into_iter().map(|other| format!(",Land {}", other % size)));
    }
    file
}

fn grid(size: usize) -> String {
    conquest(size, 100, |id| [1, 250, 251, size - 1, size - 250, size - 251].map(|step| id + step))
}

fn domination(size: usize, name: fn(usize) -> String, borders: fn(usize) -> String) -> String {
    let countries: String = (0..size).map(|id| format!("{id} {} 1 0 0\n", name(id))).collect();
    format!("[continents]\nAll 1\n[countries]\n{countries}[borders]\n{}", borders(size))
}

fn hub(size: usize) -> String {
    let spokes = |size| (1..size).map(|id| format!("0 {id}\n{id} 0\n")).collect();
    domination(size, |id| format!("Land_{id}"), spokes)
}

fn namesakes(size: usize) -> String {
    let ring = |size| (0..size).map(|id| format!("{id} {}\n", (id + 1) % size)).collect();
    domination(size, |_| "Land".to_owned(), ring)
}

/// The median of five runs.
fn time(file: &str, playable: bool) -> Duration {
    let mut times = [(); 5].map(|()| {
        let start = Instant::now();
        let verdict = file.parse::<Draft>().unwrap().validate(Strictness::Lenient);
        assert_eq!(verdict.is_ok(), playable);
        start.elapsed()
    });
    times.sort();
    times[2]
}

fn main() -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    println!("{:26}{:>10}{TERRITORIES:>10}", "territories", TERRITORIES / 4);
    for (name, file, playable) in SHAPES {
        let [small, full] = [TERRITORIES / 4, TERRITORIES].map(|size| time(&file(size), playable));
        println!("{name:26}{small:>10.0?}{full:>10.0?}");
        if full > BUDGET {
            status = ExitCode::FAILURE;
        }
    }
    status
}
