//! Tests of sensitivity.
