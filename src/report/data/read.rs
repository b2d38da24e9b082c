//! Reads a saved result table back.

use super::{Data, Datum, Holds, frame, needs_apostrophe};
use crate::source::{Problem, names};
use std::{fs::File, io::Read, panic, path::Path};

/// Bytes in a saved result table.
const MOST_BYTES: u64 = 128 << 20;
/// Rows in a saved result table.
const MOST_ROWS: usize = 1_000_000;
const PARQUET_MARK: &[u8] = b"PAR1";

impl Data {
    /// Reads CSV or Parquet, whichever the file holds. An empty field is `Empty`, `trials` is a
    /// `Count`, and a swept key's value is a `Number` wherever it spells one.
    pub fn read(path: &Path) -> Result<Data, Problem> {
        let read = open(path).and_then(|(file, is_parquet)| if is_parquet { parquet(file) } else { csv(file) });
        read.and_then(typed).map_err(|cause| Problem::new(format!("cannot read {}: {cause}", path.display())))
    }
}

fn open(path: &Path) -> Result<(File, bool), String> {
    let mut mark = Vec::new();
    let opened = File::open(path).and_then(|file| file.take(4).read_to_end(&mut mark)).and_then(|_| File::open(path));
    let file = opened.map_err(|error| error.to_string())?;
    match file.metadata().map_err(|error| error.to_string())? {
        about if !about.is_file() => Err("it is not a file".into()),
        about if about.len() > MOST_BYTES => {
            Err(format!("it is past the limit on the size of a saved result table, {} MiB", MOST_BYTES >> 20))
        }
        _ => Ok((file, mark == PARQUET_MARK)),
    }
}

fn too_many_rows() -> String {
    format!("it is past the limit on rows of a saved result table, {}", names::grouped(MOST_ROWS as u64))
}

fn parquet(file: File) -> Result<Data, String> {
    // Polars panics on some damaged files, which is a fault of the input and needs no trace.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let read = panic::catch_unwind(|| frame::read_parquet(file, MOST_ROWS).ok());
    panic::set_hook(hook);
    read.ok().flatten().ok_or("it is not a whole Parquet file")?.ok_or_else(too_many_rows)
}

fn csv(file: File) -> Result<Data, String> {
    let fault = |error: csv::Error| match (error.kind(), error.position()) {
        (csv::ErrorKind::UnequalLengths { expected_len, len, .. }, Some(at)) => {
            format!("line {} has {len} fields, and the header has {expected_len}", at.line())
        }
        (csv::ErrorKind::Utf8 { .. }, Some(at)) => format!("line {} is not UTF-8 text", at.line()),
        _ => error.to_string(),
    };
    let unguarded =
        |text: &str| text.strip_prefix('\'').filter(|rest| needs_apostrophe(rest)).unwrap_or(text).to_owned();
    let mut reader = csv::Reader::from_reader(file);
    let mut data = Data { columns: reader.headers().map_err(fault)?.iter().map(unguarded).collect(), rows: Vec::new() };
    for record in reader.records() {
        if data.rows.len() == MOST_ROWS {
            return Err(too_many_rows());
        }
        data.rows.push(record.map_err(fault)?.iter().map(|field| Datum::Text(unguarded(field))).collect());
    }
    Ok(data)
}

/// Turns the texts that stand for numbers into numbers.
fn typed(mut data: Data) -> Result<Data, String> {
    for (index, name) in data.columns.iter().enumerate() {
        let holds = Holds::by_name(name);
        for (number, row) in data.rows.iter_mut().enumerate() {
            let parsed = match &row[index] {
                Datum::Text(text) => text.parse().ok().filter(|number: &f64| number.is_finite()),
                other => other.number(),
            };
            row[index] = match (holds, parsed) {
                _ if row[index].is_empty() => Datum::Empty,
                (Some(Holds::Texts), _) | (None, None) => continue,
                (Some(Holds::Numbers) | None, Some(value)) => Datum::Number(value),
                (Some(Holds::Counts), Some(count)) if count >= 0.0 && count.fract() == 0.0 => {
                    Datum::Count(count as u64)
                }
                _ => {
                    let found = names::shortened(&row[index].to_string());
                    return Err(format!("row {} has `{found}` under `{name}`, where a number belongs", number + 1));
                }
            };
        }
    }
    Ok(data)
}
