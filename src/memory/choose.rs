//! Which cases the memory check runs.

use indexmap::IndexMap;

use crate::config::memory::MemoryCheck;
use crate::results::group_of;
use crate::text;

/// How many cases run when none are named, unless there are more groups than this.
const DEFAULT_CASES: usize = 6;

/// The positions in `visible_case_ids` of the cases to run, in order.
pub fn choose(check: &MemoryCheck, visible_case_ids: &[&str]) -> Result<Vec<usize>, String> {
    let mut groups: IndexMap<&str, Vec<usize>> = IndexMap::new();
    for (index, id) in visible_case_ids.iter().enumerate() {
        groups.entry(group_of(id)).or_default().push(index);
    }
    let mut chosen = Vec::new();
    if check.cases.is_empty() {
        let share = (DEFAULT_CASES / groups.len().max(1)).max(1);
        for cases in groups.values() {
            chosen.extend((0..share).map(|step| cases[step * cases.len() / share]));
        }
    }
    for name in &check.cases {
        if let Some(index) = visible_case_ids.iter().position(|id| id == name) {
            chosen.push(index);
        } else if let Some(cases) = groups.get(name.trim_end_matches('/')) {
            chosen.extend(cases);
        } else {
            let known = visible_case_ids.iter().chain(groups.keys()).copied();
            let hint = text::closest(name, known).map(|near| format!("; did you mean {near:?}?"));
            return Err(format!(
                "memory-check names {name:?}, which is not a visible case or group (students see what the \
                 check finds, so hidden cases cannot be used){}",
                hint.unwrap_or_default()
            ));
        }
    }
    chosen.sort_unstable();
    chosen.dedup();
    Ok(chosen)
}
