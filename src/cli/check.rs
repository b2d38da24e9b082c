//! `steelyard check`.

use super::Failure;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn main(_: &Arguments) -> Result<(), Failure> {
    Err(Failure::Machine("`check` is not built yet".into()))
}
