//! Options of the memory check.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::units::Points;

/// Runs a few cases on a second build of a C or C++ submission, made with ASan and UBSan.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct MemoryCheck {
    /// Visible cases to run, as case ids or group names. The default is a few from each visible group.
    #[serde(default)]
    pub cases: Vec<String>,
    /// What an overflow, a use after free or other undefined behaviour costs, once.
    #[serde(default)]
    pub error_points: Points,
    /// What leaking memory costs, once.
    #[serde(default)]
    pub leak_points: Points,
}
