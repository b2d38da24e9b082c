//! `steelyard audit`.

use super::Failure;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn main(_: &Arguments) -> Result<(), Failure> {
    Err(Failure::Machine("`audit` is not built yet".into()))
}
