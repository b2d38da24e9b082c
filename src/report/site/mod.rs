//! The report on disk: its pages, charts and data.
