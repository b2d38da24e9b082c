//! Every bound on input and on work. `docs/limits.md` lists them for designers.

/// Bytes in a scenario, game or spreadsheet file.
pub const FILE_BYTES: u64 = 4 << 20;
/// Levels of tables, lists, brackets or `like` inside each other.
pub const NESTING: usize = 32;
/// Characters in one formula or dice expression.
pub const FORMULA_LENGTH: usize = 2_000;
/// Dice in one roll.
pub const DICE: i64 = 1_000;
/// Sides of one die.
pub const SIDES: i64 = 10_000;
/// Units of one kind in an army or fleet.
pub const ARMY: i64 = 1_000;
/// Turns or rounds that a setting may ask for.
pub const TURNS: i64 = 10_000;
/// Cells in one scenario.
pub const CELLS: usize = 100_000;
/// Combinations of the uncertain settings of one cell.
pub const DRAWS_PER_CELL: usize = 50_000;
/// Combinations of uncertain settings over all the cells of one scenario.
pub const DRAWS: usize = 1_000_000;
/// Trials of one cell.
pub const TRIALS: u64 = 100_000_000_000;
/// Threads that a run may use.
pub const THREADS: usize = 1_024;
/// Steps of one trial, after which it counts as unfinished.
pub const STEPS: u32 = 100_000;
/// States that the solver lists before it leaves a cell to the sampler.
pub const SOLVER_STATES: usize = 200_000;
/// Transitions that the solver lists before it leaves a cell to the sampler.
pub const SOLVER_TRANSITIONS: usize = 6_000_000;
