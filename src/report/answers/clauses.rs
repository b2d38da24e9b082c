//! What there is to say, parted into what opens a page and what waits for the experiment's section.

#[derive(Default)]
pub struct Clauses {
    pub leading: Vec<String>,
    pub further: Vec<String>,
}

impl Clauses {
    /// As much of the summary leads as there is room for. The details are one for each line or case, so they lead
    /// all together or not at all.
    pub fn fitted(summary: impl IntoIterator<Item = String>, details: Vec<String>, room: usize) -> Clauses {
        let mut leading = Vec::from_iter(summary);
        let further = leading.split_off(room.min(leading.len()));
        let mut clauses = Clauses { leading, further };
        clauses.add(clauses.leading.len() + details.len() <= room, details);
        clauses
    }

    pub fn add(&mut self, leads: bool, clauses: impl IntoIterator<Item = String>) {
        if leads { &mut self.leading } else { &mut self.further }.extend(clauses);
    }

    pub fn append(&mut self, other: Clauses) {
        self.leading.extend(other.leading);
        self.further.extend(other.further);
    }

    /// Every one, the most telling first.
    pub fn all(self) -> Vec<String> {
        [self.leading, self.further].concat()
    }
}
