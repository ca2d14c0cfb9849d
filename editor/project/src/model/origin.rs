use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{LayerId, ObjectId};

/// What an import put in a room. Importing the map again replaces these, and keeps the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Origin {
    pub layers: BTreeSet<LayerId>,
    pub objects: BTreeSet<ObjectId>,
}
