//! What `sensitivity` found, for reading and as data.
