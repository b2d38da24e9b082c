//! Says what is wrong with a game and how to mend it. It asks the engine, and knows no game.

pub mod audit;
pub mod check;
pub mod compare;
pub mod explain;
pub mod sensitivity;
pub mod tune;
