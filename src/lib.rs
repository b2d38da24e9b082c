//! A Monte Carlo balance analyzer.

mod analysis;
mod cli;
mod declare;
mod engine;
mod formula;
mod games;
mod limits;
mod mechanic;
mod report;
mod scenario;
mod source;
mod study;

#[doc(hidden)]
pub use cli::main;
