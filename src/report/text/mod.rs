//! The formats of standard output.

use super::{Block, Data, Document};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For reading in a terminal
    #[default]
    Table,
    /// One row for each cell and metric
    Csv,
    /// The same rows as a list of objects
    Json,
    /// For pasting into a forum or a page
    Markdown,
    /// For pasting into a forum
    Bbcode,
}

impl Format {
    pub fn render(self, document: impl FnOnce() -> Document, data: impl FnOnce() -> Data) -> String {
        let block = |block: Block| match block {
            Block::Heading(_, text) | Block::Paragraph(text) | Block::Note(text) | Block::Code(text) => text + "\n",
            Block::List(items) => items.join("\n") + "\n",
            Block::Table(table) => {
                let rows = table
                    .rows
                    .iter()
                    .map(|row| row.iter().map(|cell| &*cell.text).collect::<Vec<_>>().join(" | ") + "\n");
                table.headers.join(" | ") + "\n" + &rows.collect::<String>()
            }
            Block::Chart(_) => String::new(),
        };
        match self {
            Format::Csv | Format::Json => data().csv(),
            _ => document().blocks.into_iter().map(block).collect(),
        }
    }
}
