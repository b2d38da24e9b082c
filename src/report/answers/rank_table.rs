//! Every option's rank under every variant, as a table.

use super::{
    topic::{Topic, is_axis},
    variants::RANKED,
};
use crate::report::{
    Table, TableCell, numbers,
    results::{view::View, words},
};

/// Sentences tell a shorter ranking in full.
const FEWEST_OPTIONS: usize = 5;
const MOST_VARIANTS: usize = 12;

/// `None` unless the cells are many named options, each under some variants.
pub fn rank_table(view: &View) -> Option<Table> {
    let variants = view.cells.dimension("variant").filter(|variants| variants.levels.len() <= MOST_VARIANTS)?;
    let [options] = view.cells.dimensions.iter().filter(|other| other.key != variants.key).collect::<Vec<_>>()[..]
    else {
        return None;
    };
    if is_axis(options) || !(FEWEST_OPTIONS..=*RANKED.end()).contains(&options.levels.len()) {
        return None;
    }
    let topic = Topic { view, metric: view.metrics.first()? };
    let columns = topic.figures(&view.cells).slices(&[&options.key]).values;
    let ranks: Vec<_> = columns.iter().map(|column| topic.ranks(column)).collect();
    let mut order: Vec<usize> =
        (0..options.levels.len()).filter(|&at| ranks.iter().any(|own| own[at].is_some())).collect();
    order.sort_by_key(|&option| ranks[0][option].unwrap_or(usize::MAX));
    let row = |option: usize| {
        let cells = columns.iter().zip(&ranks).map(|(column, ranks)| match column.values[option].zip(ranks[option]) {
            Some((figure, rank)) => {
                let text = format!("{} ({})", words::ordinal(rank), numbers::compact(topic.metric, &figure));
                TableCell::number(text, rank as f64)
            }
            None => "–".into(),
        });
        std::iter::once(view.words.level(&options.key, &options.levels[option]).into()).chain(cells).collect()
    };
    let headers = variants.levels.iter().map(|variant| view.words.level(&variants.key, variant));
    Some(Table {
        caption: format!("Rank by {} under each variant, {} first", words::metric(topic.metric), topic.ends(3)[0]),
        headers: std::iter::once(view.words.key(&options.key)).chain(headers).collect(),
        rows: order.into_iter().map(row).collect(),
    })
}
