//! `steelyard sensitivity`.

use super::Failure;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn main(_: &Arguments) -> Result<(), Failure> {
    Err(Failure::Machine("`sensitivity` is not built yet".into()))
}
