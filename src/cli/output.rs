//! Writes results to standard output.

use super::Failure;
use crate::report::{Data, Document, Format};
use std::io::{self, Write};

/// Prints the data as CSV or JSON, or the document in any other format. Only one of them is built.
pub fn print(format: Format, document: impl FnOnce() -> Document, data: impl FnOnce() -> Data) -> Result<(), Failure> {
    write(&format.render(document, data))
}

pub fn write(text: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Machine(format!("cannot write the results: {error}")),
    })
}
