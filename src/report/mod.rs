//! Turns results into tables, sentences, charts, pages and data files. It computes no odds.

pub mod analysis;
pub mod answers;
pub mod chart;
pub mod data;
pub mod document;
pub mod numbers;
pub mod results;
pub mod rules;
pub mod site;
pub mod text;

pub use data::{Data, Datum};
pub use document::{Block, Document, Table, TableCell};
pub use text::Format;
