//! The solver and the samplers, on small mechanics with known answers and on the shipped scenarios.

mod conformance;
mod repeatable;
mod solving;
mod toy;
