use roomsmith_engine::scene::Tags;

/// Gives each tag a bit, for good, in the order in which they are met.
#[derive(Default)]
pub struct TagTable {
    names: Vec<String>,
}

impl TagTable {
    pub const MOST: usize = u32::BITS as usize;

    /// A tag past [`TagTable::MOST`] has no bit.
    pub fn bit(&mut self, name: &str) -> Tags {
        let index = self
            .names
            .iter()
            .position(|known| known == name)
            .unwrap_or_else(|| {
                self.names.push(name.into());
                self.names.len() - 1
            });
        Tags(1_u32.checked_shl(index as u32).unwrap_or(0))
    }

    pub fn bits<'a>(&mut self, names: impl IntoIterator<Item = &'a String>) -> Tags {
        Tags(
            names
                .into_iter()
                .fold(0, |bits, name| bits | self.bit(name).0),
        )
    }

    /// In the order of their bits.
    pub fn names(&self) -> &[String] {
        &self.names
    }
}
