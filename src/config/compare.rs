//! Options of the `lines` and `tokens` judges.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How an output is compared with the reference output.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Compare {
    /// Use the case files byte for byte, and under `lines` demand the very same bytes.
    pub exact: bool,
    /// Under `tokens`, upper and lower case are the same.
    pub ignore_case: bool,
    /// Under `tokens`, a number may be off by this much.
    pub absolute_tolerance: Option<f64>,
    /// Under `tokens`, a number may be off by this share of the expected number.
    pub relative_tolerance: Option<f64>,
}
