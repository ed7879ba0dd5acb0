//! The `gameboard` program.

fn main() -> std::process::ExitCode {
    gameboard::main()
}
