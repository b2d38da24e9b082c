//! A game's declarations, for reading and as data.
