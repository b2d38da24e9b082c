//! The `steelyard` command.

fn main() -> std::process::ExitCode {
    steelyard::main()
}
