//! Tests of characters.
