//! AddressSanitizer's reports in plain words.

use super::between;
use super::trace::Trace;
use crate::text;

/// `headline` is what follows "ERROR: AddressSanitizer: ".
pub fn describe(headline: &str, trace: Trace) -> String {
    let at = |caption| trace.site(caption).map(|site| format!(" at {}", text::visible(site.to_string())));
    let allocated = at("allocated by").map(|site| format!(" allocated{site}")).unwrap_or_default();
    let freed = at("freed by").unwrap_or_default();
    let access = access(trace);
    let name = headline.trim_start_matches("attempting ").split([' ', ':']).next().unwrap_or_default();
    let deed = match name {
        "heap-buffer-overflow" => {
            let is_array = trace.lines.iter().any(|line| line.contains("operator new[]"));
            let size = trace
                .line_with("-byte region")
                .and_then(|line| line.split_once("-byte region")?.0.rsplit(' ').next());
            let size = size.map(|size| format!("{}-byte ", text::snippet(size, 20))).unwrap_or_default();
            format!(
                "{access} {} the {size}{}{allocated}",
                side(trace),
                if is_array { "array" } else { "block" }
            )
        }
        "global-buffer-overflow" => match between(nearest(trace).1, "global variable '", "'") {
            Some(name) if is_plain(name) => format!("{access} {} the global array `{name}`", side(trace)),
            _ => format!("{access} {} a string or global array", side(trace)),
        },
        "stack-buffer-overflow" | "stack-buffer-underflow" => {
            let side = if trace.line_with("underflows this").is_some() {
                "before the start of"
            } else {
                "past the end of"
            };
            format!("{access} {side} {}", local_variable(trace))
        }
        "dynamic-stack-buffer-overflow" => format!("{access} outside a variable-length array"),
        "heap-use-after-free" => format!("{access} in the block{allocated}, after freeing it{freed}"),
        "stack-use-after-scope" | "stack-use-after-return" => {
            format!("{access} in {}, which no longer exists", local_variable(trace))
        }
        "container-overflow" => format!("{access} past the last element of a container"),
        "double-free" => format!("frees the block{allocated} a second time; it was already freed{freed}"),
        "free" | "bad-free" => {
            "frees a pointer that did not come from `new` or `malloc`, or has been moved since".into()
        }
        "alloc-dealloc-mismatch" => {
            let spelled = |start, end| {
                between(headline, start, end).map(|call| call.replace("operator", "").replace(' ', ""))
            };
            let (made, wrong) =
                (spelled("(", " vs ").unwrap_or_default(), spelled(" vs ", ")").unwrap_or_default());
            let right = if made.starts_with("new") { made.replace("new", "delete") } else { "free".into() };
            let [made, wrong, right] = [made, wrong, right].map(|call| text::snippet(call, 20));
            format!("uses `{wrong}` on the block{allocated} with `{made}`, which needs `{right}`")
        }
        "new-delete-type-mismatch" => format!(
            "deletes the object{allocated} as a type of another size; is a base class's destructor not virtual?"
        ),
        "SEGV" | "BUS" if trace.line_with("zero page").is_some() => {
            format!("{access} through a null pointer")
        }
        "SEGV" | "BUS" => format!("{access} through a bad pointer, or with an index far outside its array"),
        "FPE" => "divides by zero".into(),
        "negative-size-param" => "passes a negative size to a function that copies or fills memory".into(),
        _ if name.ends_with("param-overlap") => "copies between two ranges that overlap".into(),
        _ => format!("misuses memory ({})", text::snippet(name, 40)),
    };
    format!("The program {deed}{}", if deed.ends_with('?') { "" } else { "." })
}

/// "writes 4 bytes", or as much of that as the report says.
fn access(trace: Trace) -> String {
    for (word, verb) in [("WRITE", "writes"), ("READ", "reads")] {
        let size =
            trace.lines.iter().find_map(|line| between(line, &format!("{word} of size "), " ")?.parse().ok());
        if let Some(size) = size {
            return format!("{verb} {}", text::count(size, "byte"));
        } else if trace.line_with(&format!("caused by a {word}")).is_some() {
            return verb.into();
        }
    }
    "reaches memory".into()
}

/// Newer sanitizers say "after" and "before" where older ones say right and left.
fn side(trace: Trace) -> String {
    let (distance, line) = nearest(trace);
    let is_before = line.contains("to the left of") || line.contains("bytes before");
    let size =
        trace.lines.iter().find_map(|line| between(line, " of size ", " at ")?.parse().ok()).unwrap_or(0);
    match is_before {
        true if distance <= size => "just before the start of".into(),
        true => format!("at {} before the start of", text::count(distance, "byte")),
        false if distance == 0 || line.contains("inside of") => "just past the end of".into(),
        false => format!("at {} past the end of", text::count(distance, "byte")),
    }
}

fn local_variable(trace: Trace) -> String {
    match trace.line_with("<== Memory access").and_then(|line| between(line, "'", "'")) {
        Some(name) if is_plain(name) => format!("the local variable `{name}`"),
        _ => "a local variable".into(),
    }
}

/// Compilers make up names such as `<unknown>` and `ref.tmp` for what has none.
fn is_plain(name: &str) -> bool {
    (1..=80).contains(&name.len()) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// The distance to the nearest block, and the line about it. Between two globals there are two lines.
fn nearest<'a>(trace: Trace<'a>) -> (usize, &'a str) {
    let distances = trace
        .lines
        .iter()
        .filter_map(|line| Some((between(line, " is located ", " byte")?.parse().ok()?, *line)));
    distances.min().unwrap_or_default()
}
