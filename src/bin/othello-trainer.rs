//! Learns the weights of the Othello evaluation from self-play.

fn main() -> std::io::Result<()> {
    gameboard::games::othello::search::train()
}
