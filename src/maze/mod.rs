//! Everything about mazes. It starts no process and opens no file.
