//! The `format` key of scenario and game files.

use super::{Node, Problem};

/// The latest format that this program reads.
pub const FORMAT: u64 = 1;

/// Refuses a later format. Call it before anything else is read, since its keys may be unknown here.
pub fn check_format(root: &Node) -> Result<(), Problem> {
    let Some(node) = root.get("format") else { return Ok(()) };
    match node.text().ok().and_then(|text| text.trim().parse().ok()) {
        Some(1..=FORMAT) => Ok(()),
        Some(later) if later > FORMAT => Err(node
            .problem(format!("this file is in format {later}, and this steelyard reads up to format {FORMAT}"))
            .help("install a later release")),
        _ => Err(node.mismatch(&format!("a format number such as {FORMAT}"))),
    }
}
