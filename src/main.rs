//! The `cgol` program.

fn main() -> std::process::ExitCode {
    cgol::main()
}
