//! `steelyard tune`.

use super::Failure;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn main(_: &Arguments) -> Result<(), Failure> {
    Err(Failure::Machine("`tune` is not built yet".into()))
}
