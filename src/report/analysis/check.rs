//! What `check` found, for reading and as data.
