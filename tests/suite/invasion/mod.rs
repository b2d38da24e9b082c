//! Tests of invasion.
