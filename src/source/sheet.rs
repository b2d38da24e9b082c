//! Tables as spreadsheets save them: commas, semicolons or tabs, a title above the header, and empty rows.

use super::{Place, Source, names};
use std::sync::Arc;

/// A row's cells, and where the row stands.
pub type Row = (Vec<String>, Place);

pub struct Sheet<Rows> {
    pub header: Row,
    /// Those below the header that are not empty.
    pub rows: Rows,
}

/// The table whose header has the column `landmark`, if there is one.
pub fn read(source: &Arc<Source>, landmark: &str) -> Option<Sheet<impl Iterator<Item = Row>>> {
    let sheet = |separator: u8| {
        let is_header = |(cells, _): &Row| cells.iter().any(|cell| names::same(cell, landmark));
        let mut rows = rows(source, separator).filter(|(cells, _)| cells.iter().any(|cell| !cell.is_empty()));
        Some(Sheet { header: rows.by_ref().take(MOST_TITLE_ROWS).find(is_header)?, rows })
    };
    // The right separator is the one that splits the header into the most columns.
    [b'\t', b';', b','].into_iter().filter_map(sheet).max_by_key(|sheet| sheet.header.0.len())
}

/// How far down the header may be.
const MOST_TITLE_ROWS: usize = 100;

/// Spreadsheets that separate with semicolons write decimals with a comma.
fn cell(text: &str, separator: u8) -> String {
    let text = text.trim();
    let is_decimal =
        || text.contains(',') && text.replacen(',', ".", 1).trim_end_matches([' ', '%']).parse::<f64>().is_ok();
    if separator == b';' && is_decimal() { text.replace(',', ".") } else { text.to_owned() }
}

fn rows(source: &Arc<Source>, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(source.text.as_bytes());
    // Text in memory that is already UTF-8 cannot fail to be read.
    reader.into_records().flatten().map(move |record| {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let line = source.text[start..].trim_start_matches('\n');
        let start = source.text.len() - line.len();
        let cells = record.iter().map(|text| cell(text, separator)).collect();
        (cells, Place::new(source, start..start + line.find('\n').unwrap_or(line.len())))
    })
}
