//! A progress bar for long work, drawn only on a terminal.

use indicatif::{ProgressBar, ProgressStyle};
use std::{
    io::IsTerminal,
    sync::{
        OnceLock,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

/// Work shorter than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

pub struct Progress {
    total: u64,
    done: AtomicU64,
    /// `None` away from a terminal.
    started: Option<Instant>,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    pub fn new(total: u64) -> Progress {
        let started = std::io::stderr().is_terminal().then(Instant::now);
        Progress { total, done: AtomicU64::new(0), started, bar: OnceLock::new() }
    }

    pub fn advance(&self, work: u64) {
        let Some(started) = self.started else { return };
        let done = self.done.fetch_add(work, Ordering::Relaxed) + work;
        if started.elapsed() > PATIENCE {
            let style = || {
                ProgressStyle::with_template("{bar:40} {percent}%, {eta} left")
                    .unwrap_or_else(|_| ProgressStyle::default_bar())
            };
            self.bar.get_or_init(|| ProgressBar::new(self.total).with_style(style())).set_position(done);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.get().iter().for_each(|bar| bar.finish_and_clear());
    }
}
