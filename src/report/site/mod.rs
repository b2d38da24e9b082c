//! The report on disk: its pages, charts and data.

mod content;
mod folder;
mod html;
mod index;
mod manifest;
mod page;
mod stems;

pub use content::{Analysed, Audited};
pub use folder::{Fault, Folder};

use super::{Document, results};
use crate::study::Study;
use manifest::Owner;
use page::Page;
use rayon::prelude::*;
use stems::Stems;

/// The data files, with what each holds.
const DATA: [(&str, &str); 4] = [
    ("results.csv", "every figure, for a spreadsheet"),
    ("results.parquet", "the same, for programs"),
    ("series.csv", "curves over turns and histograms"),
    ("series.parquet", "the same, for programs"),
];

/// A path inside the folder, with `/` between its parts, and the bytes that belong there.
type File = (String, Vec<u8>);

/// Files that are written together, and that replace those their owner wrote last time.
pub struct Site {
    owner: Owner,
    files: Vec<File>,
    /// The page to open first.
    pub front: String,
}

impl Site {
    /// The report on some scenarios and their games. `analysed` goes with `studies`, one for one.
    pub fn report(
        folder: &Folder,
        studies: &[Study],
        analysed: &[Analysed],
        audits: &[Audited],
    ) -> Result<Site, Fault> {
        let mut stems = Stems::avoiding(folder.stems_of_others(&Owner::Report));
        let documents: Vec<_> = studies.par_iter().zip(analysed).map(content::scenario).collect();
        let named = studies.iter().map(|study| stems.claim(&study.scenario.name)).zip(documents);
        let scenarios: Vec<Page> = named.map(|(stem, document)| Page::in_report(stem, document)).collect();
        let audit = |audit: &Audited| {
            Page::in_report(stems.claim(&format!("audit-{}", game_name(&audit.game))), audit.page.clone())
        };
        let audit_pages: Vec<Page> = audits.iter().map(audit).collect();

        let pages = scenarios.par_iter().chain(&audit_pages).map(Page::files);
        let (pages, data) = rayon::join(|| pages.collect::<Result<Vec<_>, _>>(), || data_files(studies));
        let index = index::files(studies.iter().zip(&scenarios), &audit_pages);
        let parts = pages.and_then(|pages| Ok(pages.into_iter().chain([data?, index?]).flatten().collect()));
        Ok(Site { owner: Owner::Report, files: parts.map_err(Fault::Drawing)?, front: index::HTML.into() })
    }

    /// One page that stands by itself, beside whatever else the folder holds.
    pub fn single(folder: &Folder, name: &str, document: &Document) -> Result<Site, Fault> {
        let owner = Owner::Page(name.into());
        let page = Page::alone(Stems::avoiding(folder.stems_of_others(&owner)).claim(name), document.clone());
        Ok(Site { owner, files: page.files().map_err(Fault::Drawing)?, front: page.path("html") })
    }
}

fn data_files(studies: &[Study]) -> Result<Vec<File>, String> {
    let (figures, series) = (results::data(studies), results::series_data(studies));
    let bytes = [figures.csv().into_bytes(), figures.parquet()?, series.csv().into_bytes(), series.parquet()?];
    Ok(DATA.iter().map(|(path, _)| path.to_string()).zip(bytes).collect())
}

/// A game without the folder and ending of its file.
fn game_name(game: &str) -> String {
    std::path::Path::new(game).file_stem().map_or(game.into(), |stem| stem.to_string_lossy().into_owned())
}
