//! Rows for programs: CSV, JSON and Parquet.

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Datum {
    #[default]
    Empty,
    Text(String),
    Number(f64),
    Count(u64),
}

#[derive(Clone, Default)]
pub struct Data {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Datum>>,
}

impl Data {
    pub fn csv(&self) -> String {
        let text = |datum: &Datum| match datum {
            Datum::Empty => String::new(),
            Datum::Text(text) => format!("\"{}\"", text.replace('"', "\"\"")),
            Datum::Number(number) => number.to_string(),
            Datum::Count(count) => count.to_string(),
        };
        let rows = self.rows.iter().map(|row| row.iter().map(text).collect::<Vec<_>>().join(",") + "\n");
        self.columns.join(",") + "\n" + &rows.collect::<String>()
    }
}
