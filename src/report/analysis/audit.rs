//! What `audit` found, for reading and as data.
