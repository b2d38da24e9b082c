//! What `tune` found, for reading and as data.
