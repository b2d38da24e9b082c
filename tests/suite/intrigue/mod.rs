//! Tests of intrigue.
