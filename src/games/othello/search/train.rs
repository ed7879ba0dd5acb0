//! Learns the evaluation from self-play: each generation plays with what the last one learned.

mod book;
mod checkpoint;
mod model;
mod network;
mod selfplay;
mod starts;
mod vector;

use std::path::PathBuf;
use std::{fs, io};

use clap::{Parser, ValueEnum};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rayon::prelude::*;

use super::board::DISC;
use super::evaluator::Evaluator;
use super::kernel::{Kernel, with_fastest_kernel};
use super::network::Network;
use super::patterns::INDEXER;
use super::shallow::ShallowSearch;
use super::weights::{LEARNED_WEIGHTS, Weights};
use book::BookBuilder;
use checkpoint::{CheckpointFolder, misfit};
use model::Model;
use network::NetworkModel;
use selfplay::Sample;

const GAMES_PER_TASK: usize = 500;
/// Errors are clipped to this many discs (Huber loss).
const MAX_ERROR: f32 = 12.0;
/// So many samples are fetched from memory at once.
const BATCH: usize = 64;
/// The network's steps, as a share of those that suit the pattern weights.
const NETWORK_STEP: f32 = 0.125;

/// What a run makes.
#[derive(Clone, Copy, ValueEnum)]
enum Product {
    /// weights.bin
    Patterns,
    /// network.bin, for the pattern weights that the trainer was built with
    Network,
    /// book.txt, which is not resumed
    Book,
    /// starts.txt
    Starts,
}

/// Learn the Othello evaluation from self-play, or search for openings
#[derive(Parser)]
struct Args {
    /// Where the run is kept. It resumes from there, and leaves its product there
    folder: PathBuf,
    /// What to make
    #[arg(long, default_value = "patterns")]
    make: Product,
    /// Stop when the folder holds this many generations
    #[arg(long, default_value_t = 100)]
    generations: usize,
    /// Games in a generation
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// How many moves ahead the players look
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=10))]
    depth: u8,
    /// Fit to the positions of this many earlier generations, besides the new one
    #[arg(long, default_value_t = 30)]
    window: usize,
    /// Steps of gradient descent in a generation
    #[arg(long, default_value_t = 4_000_000)]
    steps: usize,
    /// The size of the first step
    #[arg(long, default_value_t = 0.01)]
    rate: f32,
    /// Positions in the book, or starts
    #[arg(long, default_value_t = 1000)]
    positions: usize,
    /// How many moves ahead to look from each of them
    #[arg(long, default_value_t = 16, value_parser = clap::value_parser!(u8).range(1..=40))]
    position_depth: u8,
}

/// The trainer's command line.
///
/// # Errors
///
/// Fails if the folder cannot be read or written, or holds a model for other patterns.
#[cfg(feature = "othello-trainer")]
pub fn train() -> io::Result<()> {
    with_fastest_kernel!(|kernel| Args::parse().run(kernel))
}

impl Args {
    fn run(&self, kernel: impl Kernel) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let folder = CheckpointFolder(self.folder.clone());
        match self.make {
            Product::Patterns => self.learn_patterns(kernel, &folder),
            Product::Network => self.learn_network(kernel, &folder),
            Product::Book => self.grow_book(&folder),
            Product::Starts => {
                let mut rng = SmallRng::seed_from_u64(0);
                let starts = starts::balanced(self.positions, self.position_depth, &mut rng);
                folder.save("starts.txt", starts.as_bytes())
            }
        }
    }

    /// Saves the book after each position, so that the run can be ended at any time.
    fn grow_book(&self, folder: &CheckpointFolder) -> io::Result<()> {
        let mut builder = BookBuilder::new(self.position_depth);
        (0..self.positions).try_for_each(|_| {
            builder.grow();
            folder.save("book.txt", builder.text().as_bytes())
        })
    }

    fn learn_patterns(&self, kernel: impl Kernel, folder: &CheckpointFolder) -> io::Result<()> {
        let mut model = folder.load("model.bin", Model::from_bytes)?.unwrap_or_else(Model::blank);
        let mut window = Window::load(folder, self.window)?;
        for generation in folder.generations()..self.generations {
            let weights = &Weights::new(model.quantised().into());
            let fresh = self.play(kernel, Evaluator { weights, network: None }, generation);
            let mut rng = SmallRng::seed_from_u64(generation as u64);
            model.fit(kernel, window.push(&fresh), self.steps, self.rate, &mut rng);
            folder.save("model.bin", &model.to_bytes())?;
            folder.save("weights.bin", &model.quantised())?;
            folder.save_samples(generation, &fresh)?;
        }
        Ok(())
    }

    fn learn_network(&self, kernel: impl Kernel, folder: &CheckpointFolder) -> io::Result<()> {
        const FILE: &str = "network.bin";
        let mut window = Window::load(folder, self.window)?;
        for generation in folder.generations()..self.generations {
            let network = folder.load(FILE, Network::from_bytes)?;
            let evaluator = Evaluator { network: network.as_ref(), ..Evaluator::PATTERNS };
            let fresh = self.play(kernel, evaluator, generation);
            let samples = window.push(&fresh);
            let mut rng = SmallRng::seed_from_u64(generation as u64);
            let saved = folder.load(FILE, NetworkModel::from_bytes)?;
            let model = saved.or_else(|| NetworkModel::blank(kernel, samples, &mut rng));
            let mut model = model.ok_or_else(|| misfit(FILE))?;
            model.fit(
                kernel,
                &LEARNED_WEIGHTS,
                samples,
                self.steps,
                NETWORK_STEP * self.rate,
                &mut rng,
            );
            folder.save(FILE, &model.quantised())?;
            folder.save_samples(generation, &fresh)?;
        }
        Ok(())
    }

    /// Plays one generation, and prints how well `evaluator` foresaw it.
    fn play(
        &self,
        kernel: impl Kernel,
        evaluator: Evaluator<'_>,
        generation: usize,
    ) -> Vec<Sample> {
        let tasks = (0..self.games).into_par_iter().chunks(GAMES_PER_TASK);
        let played = tasks.flat_map_iter(|games| {
            let mut rng = SmallRng::seed_from_u64((generation as u64) << 32 | u64::from(games[0]));
            selfplay::play(
                &mut ShallowSearch::new(kernel, evaluator),
                games.len(),
                self.depth,
                &mut rng,
            )
        });
        let samples: Vec<_> = played.collect();
        let errors =
            [12, 24, 36, 48].map(|empties| mean_error(kernel, evaluator, &samples, empties));
        println!("generation {generation}: mean error {errors:.2?} at 12, 24, 36 and 48 empties");
        samples
    }
}

/// The samples of the latest generations.
struct Window {
    samples: Vec<Sample>,
    /// How many samples each generation has, oldest first.
    sizes: Vec<usize>,
    earlier_generations: usize,
}

impl Window {
    fn load(folder: &CheckpointFolder, earlier_generations: usize) -> io::Result<Self> {
        let mut window = Self { samples: Vec::new(), sizes: Vec::new(), earlier_generations };
        let played = folder.generations();
        for generation in played.saturating_sub(earlier_generations)..played {
            window.push(&folder.load_samples(generation)?);
        }
        Ok(window)
    }

    /// Adds a generation, and returns all the samples.
    fn push(&mut self, fresh: &[Sample]) -> &[Sample] {
        if self.sizes.len() > self.earlier_generations {
            self.samples.drain(..self.sizes.remove(0));
        }
        self.sizes.push(fresh.len());
        self.samples.extend(fresh);
        &self.samples
    }
}

/// How far, in discs, the evaluation is from the labels of positions that it was not fitted to.
fn mean_error(
    kernel: impl Kernel,
    evaluator: Evaluator<'_>,
    samples: &[Sample],
    empties: u32,
) -> f32 {
    let error = |&Sample { board, discs }: &Sample| {
        (evaluator.evaluate(kernel, board, &INDEXER.patterns(board)) as f32 / DISC as f32 - discs)
            .abs()
    };
    let errors: Vec<f32> =
        samples.iter().filter(|sample| sample.board.empties() == empties).map(error).collect();
    errors.iter().sum::<f32>() / errors.len() as f32
}

#[cfg(test)]
mod tests {
    use super::super::kernel::Portable;
    use super::*;

    /// Of blank weights and of the learned ones.
    fn errors_after(args: &Args, kernel: impl Kernel) -> [f32; 2] {
        args.run(kernel).unwrap();
        let learned = fs::read(args.folder.join("weights.bin")).unwrap();
        let weights = [vec![0; learned.len()], learned].map(|bytes| Weights::new(bytes.into()));
        let evaluators = weights.each_ref().map(|weights| Evaluator { weights, network: None });
        let unseen = args.play(kernel, evaluators[1], 99);
        evaluators.map(|evaluator| mean_error(kernel, evaluator, &unseen, 12))
    }

    #[test]
    fn a_saved_network_has_learned_what_the_patterns_miss() {
        let mut rng = SmallRng::seed_from_u64(1);
        let mut shallow = ShallowSearch::new(Portable, Evaluator::PATTERNS);
        let mut samples = selfplay::play(&mut shallow, 60, 1, &mut rng);
        // Labels that are 3 discs above the patterns' values.
        for Sample { board, discs } in &mut samples {
            *discs = shallow.evaluate(*board) as f32 / DISC as f32 + 3.0;
        }
        let (seen, unseen) = samples.split_at(samples.len() / 2);
        let mut model = NetworkModel::blank(Portable, seen, &mut rng).unwrap();
        model.fit(Portable, &LEARNED_WEIGHTS, seen, 2000, 0.001, &mut rng);
        let saved = model.quantised();
        assert_eq!(NetworkModel::from_bytes(&saved).unwrap().quantised(), saved);
        let network = Network::from_bytes(&saved);
        let evaluator = Evaluator { network: network.as_ref(), ..Evaluator::PATTERNS };
        assert!(mean_error(Portable, evaluator, unseen, 24) < 1.0);
        assert!(Network::from_bytes(&saved[..saved.len() - 1]).is_none());
    }

    #[test]
    fn a_run_resumes_and_learns_about_games_that_it_has_not_seen() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().to_str().unwrap();
        let errors = ["1", "2"].map(|generations| {
            let short = ["--games", "300", "--depth", "1", "--steps", "40000"];
            let args = Args::parse_from(
                ["train", path, "--generations", generations].iter().chain(&short),
            );
            with_fastest_kernel!(|kernel| errors_after(&args, kernel))
        });
        assert!(errors.iter().all(|[blank, learned]| *learned < 0.9 * blank), "{errors:?}");
        assert_eq!(CheckpointFolder(path.into()).generations(), 2);
    }
}
