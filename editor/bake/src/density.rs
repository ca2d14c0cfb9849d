use std::collections::HashMap;

use roomsmith_project::Xy;

/// An upper bound on how many of some things, none larger than the view, can be seen at once.
pub struct Density {
    view: Xy,
    /// By squares the size of the view.
    counts: HashMap<Xy<i32>, u32>,
}

impl Density {
    pub fn new(view: Xy<u32>) -> Self {
        Self {
            view: view.map(|side| side.max(1).into()),
            counts: HashMap::new(),
        }
    }

    pub fn add(&mut self, position: Xy, count: u32) {
        let square = position.zip(self.view, |part, side| (part / side).floor() as i16 as i32);
        *self.counts.entry(square).or_default() += count;
    }

    /// The view lies in two squares on each axis, and things reach into it from a third.
    pub fn most(&self) -> u32 {
        let block = || (0..3).flat_map(|y| (0..3).map(move |x| Xy::new(x, y)));
        let sum = |corner: Xy<i32>| {
            block()
                .filter_map(|step| self.counts.get(&(corner + step)))
                .sum()
        };
        let corners = self
            .counts
            .keys()
            .flat_map(|&square| block().map(move |step| square - step));
        corners.map(sum).max().unwrap_or(0)
    }
}
