//! Mistakes in `grade.toml` that the types alone cannot catch.

use super::document::Mistake;
use super::maze::MazeAnswers;
use super::{JudgeKind, Selected};
use crate::text;

pub fn settings(assignment: Selected<'_>) -> Result<(), Mistake> {
    name(assignment)?;
    judge(assignment)?;
    arguments(assignment)?;
    limits(assignment)?;
    groups(assignment)
}

/// The name becomes a folder under the results.
fn name(assignment: Selected<'_>) -> Result<(), Mistake> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_. ".contains(c);
    if assignment.name.starts_with(char::is_alphanumeric) && assignment.name.chars().all(is_plain) {
        return Ok(());
    }
    Err(assignment.mistake(&[], "this name cannot be a folder's name", "use letters, digits, - and _"))
}

fn judge(assignment: Selected<'_>) -> Result<(), Mistake> {
    let settings = assignment.settings;
    let (judge, compare) = (settings.judge, &settings.compare);
    if judge.uses_checker() && settings.checker.is_none() {
        return Err(assignment.mistake(&["judge"], "this judge needs a checker", "add checker = \"FILE\""));
    }
    let (tokens, checkers) = (judge == JudgeKind::Tokens, "judge = \"kattis\" or \"testlib\"");
    let by_tokens = "judge = \"tokens\"";
    let has_maze_options =
        serde_json::to_value(&settings.maze).ok() != serde_json::to_value(MazeAnswers::default()).ok();
    let misplaced: [(bool, &[&str], &str); 7] = [
        (settings.checker.is_some() && !judge.uses_checker(), &["checker"], checkers),
        (!settings.checker_args.is_empty() && !judge.uses_checker(), &["checker-args"], checkers),
        (has_maze_options && !judge.is_maze(), &["maze"], "a maze judge"),
        (compare.exact && (tokens || judge.is_maze()), &["compare", "exact"], "judge = \"lines\""),
        (compare.ignore_case && !tokens, &["compare", "ignore-case"], by_tokens),
        (compare.absolute_tolerance.is_some() && !tokens, &["compare", "absolute-tolerance"], by_tokens),
        (compare.relative_tolerance.is_some() && !tokens, &["compare", "relative-tolerance"], by_tokens),
    ];
    if let Some((_, keys, needed)) = misplaced.iter().find(|(wrong, ..)| *wrong) {
        let help = format!("remove it, or use {needed}");
        return Err(assignment.mistake(keys, "this assignment's judge does not use this setting", &help));
    }
    for (key, tolerance) in [
        ("absolute-tolerance", compare.absolute_tolerance),
        ("relative-tolerance", compare.relative_tolerance),
    ] {
        if tolerance.is_some_and(|tolerance| !(0.0..f64::INFINITY).contains(&tolerance)) {
            return Err(assignment.mistake(
                &["compare", key],
                "this is no tolerance",
                "write a number such as 1e-6",
            ));
        }
    }
    Ok(())
}

fn arguments(assignment: Selected<'_>) -> Result<(), Mistake> {
    for arg in &assignment.settings.args {
        if arg.contains("{input}") && arg.contains("{output}") {
            let help = "give each its own string: args = [\"{input}\", \"{output}\"]";
            return Err(assignment.mistake(&["args"], "both files are in one argument", help));
        }
        let names = arg.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        for name in names.filter(|name| !["input", "output"].contains(name)) {
            if let Some(close) = text::closest(name, ["input", "output"]) {
                let problem = format!("unknown placeholder {{{name}}}");
                return Err(assignment.mistake(&["args"], &problem, &format!("did you mean {{{close}}}?")));
            }
        }
    }
    Ok(())
}

fn limits(assignment: Selected<'_>) -> Result<(), Mistake> {
    let settings = assignment.settings;
    let mut zero = vec![
        (vec!["time-limit"], settings.time_limit.0.is_zero()),
        (vec!["build-time-limit"], settings.build_time_limit.0.is_zero()),
        (vec!["checker-time-limit"], settings.checker_time_limit.0.is_zero()),
        (vec!["process-limit"], settings.process_limit == 0),
        (vec!["thread-limit"], settings.thread_limit == 0),
        (vec!["accept"], settings.accept.as_ref().is_some_and(Vec::is_empty)),
    ];
    zero.extend(settings.groups.iter().map(|(name, group)| {
        (vec!["groups", name, "time-limit"], group.time_limit.is_some_and(|limit| limit.0.is_zero()))
    }));
    match zero.iter().find(|(_, is_zero)| *is_zero) {
        Some((keys, _)) => Err(assignment.mistake(
            keys,
            "no program could pass with this",
            "remove the line to get the default",
        )),
        None => Ok(()),
    }
}

fn groups(assignment: Selected<'_>) -> Result<(), Mistake> {
    let groups = &assignment.settings.groups;
    for (name, group) in groups {
        let Some(required) = &group.requires else { continue };
        let mistake =
            |problem: &str, help: &str| Err(assignment.mistake(&["groups", name, "requires"], problem, help));
        let Some(prerequisite) = groups.get(required) else {
            let help = match text::closest(required, groups.keys().map(String::as_str)) {
                Some(close) => format!("did you mean \"{close}\"?"),
                None => format!("the groups are {}", text::list(groups.keys())),
            };
            return mistake(&format!("there is no group `{required}`"), &help);
        };
        if prerequisite.hidden {
            let help = "require a visible group, so that a student can see why cases were skipped";
            return mistake(&format!("`{required}` is hidden"), help);
        }
        let chain = std::iter::successors(Some(required), |name| groups.get(*name)?.requires.as_ref());
        if chain.take(groups.len()).any(|link| link == name) {
            return mistake(
                &format!("`{name}` ends up requiring itself"),
                "remove one `requires` of the circle",
            );
        }
    }
    Ok(())
}
