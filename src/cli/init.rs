//! `steelyard init`.

use super::Failure;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn main(_: &Arguments) -> Result<(), Failure> {
    Err(Failure::Machine("`init` is not built yet".into()))
}
