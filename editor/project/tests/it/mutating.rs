//! Damage to a file of the kinds that disks, merges and typing do. The tests of maps share it.

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};

const AWKWARD: &[&str] = &[
    "0",
    "1",
    "-1",
    "0.5",
    "255",
    "65536",
    "2147483647",
    "-2147483648",
    "4294967295",
    "1e12",
    "1e308",
    "18446744073709551616",
    "NaN",
    "null",
    "true",
    "",
    "é",
    "..",
    "[]",
    "{}",
    "\n<<<<<<< HEAD\n",
];

#[derive(Clone, Debug)]
pub enum Mutation {
    Cut(Index),
    Byte(Index, u8),
    /// Replaces a word or a number.
    Word(Index, &'static str),
    /// Replaces a word or a number with another of the file.
    Swap(Index, Index),
    DropLine(Index),
    RepeatLine(Index),
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn mutations() -> impl Strategy<Value = Vec<Mutation>> {
    let at = any::<Index>;
    let one = prop_oneof![
        1 => at().prop_map(Mutation::Cut),
        2 => (at(), any::<u8>()).prop_map(|(at, byte)| Mutation::Byte(at, byte)),
        12 => (at(), select(AWKWARD)).prop_map(|(at, word)| Mutation::Word(at, word)),
        6 => (at(), at()).prop_map(|(at, from)| Mutation::Swap(at, from)),
        2 => at().prop_map(Mutation::DropLine),
        2 => at().prop_map(Mutation::RepeatLine),
    ];
    proptest::collection::vec(one, 1..3)
}

pub fn mutate(content: &[u8], mutations: &[Mutation]) -> Vec<u8> {
    mutations
        .iter()
        .fold(content.to_vec(), |content, mutation| {
            match content.is_empty() {
                true => content,
                false => apply(content, mutation),
            }
        })
}

fn apply(mut content: Vec<u8>, mutation: &Mutation) -> Vec<u8> {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-.".contains(byte);
    let mut pieces: Vec<&[u8]> = match mutation {
        Mutation::Word(..) | Mutation::Swap(..) => {
            content.chunk_by(|a, b| in_word(a) == in_word(b)).collect()
        }
        _ => content.split_inclusive(|&byte| byte == b'\n').collect(),
    };
    // Words and what is between them alternate.
    let word = |at: &Index| {
        let index = at.index(pieces.len());
        if in_word(&pieces[index][0]) {
            index
        } else {
            index.saturating_sub(1)
        }
    };
    let (length, lines) = (content.len(), pieces.len());
    match mutation {
        Mutation::Cut(at) => return content[..at.index(length)].to_vec(),
        Mutation::Byte(at, byte) => {
            content[at.index(length)] = *byte;
            return content;
        }
        Mutation::Word(at, text) => {
            let at = word(at);
            pieces[at] = text.as_bytes();
        }
        Mutation::Swap(at, from) => {
            let (at, from) = (word(at), word(from));
            pieces[at] = pieces[from];
        }
        Mutation::DropLine(at) => pieces[at.index(lines)] = b"",
        Mutation::RepeatLine(at) => pieces.insert(at.index(lines), pieces[at.index(lines)]),
    }
    pieces.concat()
}
