//! What `compare` found, for reading and as data.
