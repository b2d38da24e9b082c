//! Builds or targets from a spreadsheet: a `Name` column, and a column for each setting.

use super::draws::STRUCTURE;
use crate::{
    declare::Key,
    source::{self, Encoding, Entry, Node, Place, Problem, Problems, Source, names},
};
use std::{path::Path, sync::Arc};

/// A row's cells, and where the row stands.
type Row = (Vec<String>, Place);

/// `file` is the scenario's text that names the spreadsheet.
pub fn read(file: &Node, folder: &Path, keys: &[Key]) -> Result<Vec<Entry>, Problems> {
    let source = source::read(&folder.join(file.text()?), Encoding::UnicodeOrWindows)
        .map_err(|problem| problem.or_at(&file.place))?;
    entries(&source, keys)
}

fn is_name(cell: &str) -> bool {
    names::canonical(cell) == "name"
}

fn entries(source: &Arc<Source>, keys: &[Key]) -> Result<Vec<Entry>, Problems> {
    // The right separator is the one that splits the header into the most columns.
    let tables = [b'\t', b';', b','].into_iter().filter_map(|separator| {
        let mut rows = rows(source, separator).skip_while(|(cells, _)| !cells.iter().any(|cell| is_name(cell)));
        Some((separator, rows.next()?, rows))
    });
    let Some((separator, (headers, header_place), rows)) = tables.max_by_key(|(_, (headers, _), _)| headers.len())
    else {
        return Err(Problem::at(&Place::new(source, 0..0), "this spreadsheet has no `Name` column").into());
    };
    let mut problems = Problems::default();
    let mut seen = rustc_hash::FxHashSet::default();
    if let Some(twice) = headers.iter().find(|header| !header.is_empty() && !seen.insert(names::canonical(header))) {
        return Err(Problem::at(&header_place, format!("there are two columns named `{twice}`")).into());
    }
    let known = keys.iter().map(|key| &*key.name).chain(STRUCTURE).chain(["name"]);
    for header in headers.iter().filter(|header| !header.is_empty()) {
        if !problems.overflowed()
            && !known.clone().any(|key| names::same(key, header.split('.').next().unwrap_or_default()))
        {
            problems.push(Problem::unknown("column", header, known.clone()).or_at(&header_place));
        }
    }
    let mut entries = Vec::new();
    for (cells, place) in rows.filter(|(cells, _)| cells.iter().any(|cell| !cell.is_empty())) {
        let (mut name, mut settings) = (None, Vec::new());
        for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            match headers.get(column).filter(|header| !header.is_empty()) {
                None => problems.push(Problem::at(
                    &place,
                    format!("`{}` stands in a column with no header", names::shortened(cell)),
                )),
                Some(header) if is_name(header) => name = Some(cell.clone()),
                Some(header) => {
                    let node = problems.keep(value(cell, separator, &place));
                    settings.extend(node.map(|node| Entry { key: header.clone(), place: header_place.clone(), node }));
                }
            }
        }
        match name {
            Some(key) => entries.push(Entry { key, node: Node::table_at(settings, &place), place }),
            None => problems.push(Problem::at(&place, "this row has no name")),
        }
    }
    problems.keep(Node::table_at(entries.clone(), &header_place).entries());
    problems.or(entries)
}

fn value(cell: &str, separator: u8, row: &Place) -> Result<Node, Problem> {
    // Spreadsheets that separate with semicolons write decimals with a comma.
    let is_decimal = |(whole, decimals): (&str, &str)| {
        whole.parse::<i64>().is_ok() && decimals.trim_end_matches([' ', '%']).parse::<u64>().is_ok()
    };
    let decimal_comma = separator == b';' && cell.split_once(',').is_some_and(is_decimal);
    let cell = if decimal_comma { cell.replace(',', ".") } else { cell.replace(['“', '”'], "\"") };
    Node::loose(&cell, row)
}

fn rows(source: &Arc<Source>, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(source.text.as_bytes());
    // Text in memory that is already UTF-8 cannot fail to be read.
    reader.into_records().flatten().map(|record| {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let line = source.text[start..].trim_start_matches('\n');
        let start = source.text.len() - line.len();
        let cells = record.iter().map(|cell| cell.trim().to_owned()).collect();
        (cells, Place::new(source, start..start + line.find('\n').unwrap_or(line.len())))
    })
}
