//! What `explain` found, for reading and as data.
