//! Options of the maze judges.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How the answers to a maze are worded and laid out.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct MazeAnswers {
    /// What a program prints before its path. Setting a message also requires it.
    pub found_message: Option<String>,
    /// What a program prints when there is no path.
    pub no_path_message: Option<String>,
    /// What a program prints when a grid lacks `S` or `F`. For `maze-bfs` only.
    pub invalid_message: Option<String>,
    /// Whether a `maze-bfs` program that writes an `{output}` file must also print all three messages.
    pub require_messages: bool,
    /// Whether spaces and line breaks must be as in the reference output.
    pub exact_layout: bool,
}
