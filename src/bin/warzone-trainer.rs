//! Tunes the weights of Warzone's master by self-play.

fn main() -> color_eyre::Result<()> {
    gameboard::games::warzone::train()
}
