//! Charts, as data and as pictures.

#[derive(Clone)]
pub struct Chart {
    pub title: String,
    /// What the values measure.
    pub value_label: String,
    /// Whether the values are rates, shown in percent.
    pub percent: bool,
    pub shape: Shape,
}

#[derive(Clone)]
pub enum Shape {
    /// One bar for each label, from 0, with its interval if it has one. Values may be negative.
    Bars(Vec<Bar>),
    /// For each label, a bar from `centre` to each of its two ends.
    Tornado { centre: f64, bars: Vec<(String, [Bar; 2])> },
}

#[derive(Clone)]
pub struct Bar {
    pub label: String,
    pub value: f64,
    pub interval: Option<(f64, f64)>,
}
