//! Changing single parameters of the behaviours that an object has from its prefab.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Argument, Behaviour, Clause, Expression, Parameter};

/// Values for parameters of behaviours, under keys such as `platformer.speed`. The keys of a second
/// behaviour of the same kind are like `shooter 2.interval`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Parameters(pub BTreeMap<String, Expression>);

impl Parameters {
    /// The key of a parameter of the behaviour at `index`.
    pub fn key(behaviours: &[Behaviour], index: usize, parameter: &Parameter) -> String {
        let kind = behaviours[index].kind().name;
        let alike = behaviours[..=index]
            .iter()
            .filter(|other| other.kind().name == kind);
        match alike.count() {
            1 => format!("{kind}.{}", parameter.name),
            number => format!("{kind} {number}.{}", parameter.name),
        }
    }

    /// What makes `after` of `before`, unless they differ in more than their parameters.
    pub fn between(before: &[Behaviour], after: &[Behaviour]) -> Option<Self> {
        let kind = std::mem::discriminant::<Behaviour>;
        if before == after {
            return Some(Self::default());
        }
        let alike = before.iter().map(kind).eq(after.iter().map(kind));
        alike.then(|| Self(Self::all(after).unmet_by(before).collect()))
    }

    pub fn apply(&self, behaviours: &mut [Behaviour]) {
        if self.0.is_empty() {
            return;
        }
        each_argument(behaviours, |key, argument| {
            match (argument, self.0.get(&key)) {
                (Argument::Expression(text), Some(own)) => text.clone_from(own),
                (Argument::Choice(choice), Some(own)) => choice.read(&own.0),
                _ => {}
            }
        });
    }

    /// Those that `behaviours` lack, or have another value for.
    pub(super) fn unmet_by(
        self,
        behaviours: &[Behaviour],
    ) -> impl Iterator<Item = (String, Expression)> + use<> {
        let all = Self::all(behaviours).0;
        self.0
            .into_iter()
            .filter(move |(key, text)| all.get(key) != Some(text))
    }

    fn all(behaviours: &[Behaviour]) -> Self {
        let mut all = BTreeMap::new();
        each_argument(&mut behaviours.to_vec(), |key, argument| match argument {
            Argument::Expression(text) => _ = all.insert(key, std::mem::take(text)),
            Argument::Choice(choice) => _ = all.insert(key, Expression(choice.spelling())),
            _ => {}
        });
        Self(all)
    }
}

fn each_argument(behaviours: &mut [Behaviour], mut visit: impl FnMut(String, Argument)) {
    for index in 0..behaviours.len() {
        let parameters = behaviours[index].kind().parameters.iter();
        let keys: Vec<_> = parameters
            .map(|it| Parameters::key(behaviours, index, it))
            .collect();
        for (key, (_, argument)) in keys.into_iter().zip(behaviours[index].arguments()) {
            visit(key, argument);
        }
    }
}
