//! `sensitivity`.
