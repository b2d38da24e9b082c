//! Writes results to standard output.

use super::Failure;
use crate::report::{Data, Document, Format, text};
use std::io::{self, IsTerminal, Write};

/// Prints the data as CSV or JSON, or the document in any other format. Only one of them is built.
pub fn print(format: Format, document: impl FnOnce() -> Document, data: impl FnOnce() -> Data) -> Result<(), Failure> {
    let rendered = format.render(document, data);
    // Data keeps every character of a name, which is safe only away from a terminal.
    if !format.is_for_reading() && io::stdout().is_terminal() {
        return write(&text::harmless(&rendered));
    }
    write(&rendered)
}

pub fn write(text: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Machine(format!("cannot write the results: {error}")),
    })
}
