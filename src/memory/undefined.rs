//! UndefinedBehaviorSanitizer's reports in plain words.

use super::between;
use crate::text;

const NULL: &str = "The program uses a null pointer as if it pointed at something.";
const UNSET: &str = "The program follows a pointer that was never set, or whose object is gone.";
const DIVISION: &str = "The program divides by zero.";
const NO_RETURN: &str = "This function ends without returning a value.";

/// `complaint` is what follows "runtime error: ".
pub fn describe(complaint: &str) -> String {
    let shown = |text: &str| text::snippet(text, 60);
    let has = |words| complaint.contains(words);
    if has("null pointer passed as argument") {
        "The program passes a null pointer to a function that does not allow one.".into()
    } else if has("null pointer") {
        NULL.into()
    } else if has("misaligned address") || has("does not point to an object") {
        UNSET.into()
    } else if has("division by zero") {
        DIVISION.into()
    } else if has("without returning a value") {
        NO_RETURN.into()
    } else if let Some(sum) = between(complaint, "signed integer overflow: ", " cannot") {
        let type_ = between(complaint, "type '", "'").unwrap_or("int");
        format!("The program computes {}, which does not fit in `{}`.", shown(sum), shown(type_))
    } else if let Some(index) = between(complaint, "index ", " out of bounds")
        && let Some(length) = between(complaint, "[", "]")
    {
        let array = length
            .parse()
            .map_or("its array".into(), |n| format!("an array of {}", text::count(n, "element")));
        format!("The program uses index {}, which is outside {array}.", shown(index))
    } else if let Some(type_) = between(complaint, "not a valid value for type '", "'") {
        format!("The program reads a `{}` that was never set, or holds an impossible value.", shown(type_))
    } else if let Some((_, length)) = complaint.split_once("array bound evaluates to non-positive value ") {
        format!("The program declares an array of length {}.", shown(length))
    } else {
        let words = complaint.split(' ').map(|word| if word.contains("0x") { "(an address)" } else { word });
        format!(
            "The program does something undefined: {}.",
            text::snippet(words.collect::<Vec<_>>().join(" "), 160)
        )
    }
}

/// Whether a signal is bound to follow what this message describes.
pub fn is_fatal(message: &str) -> bool {
    [NULL, UNSET, DIVISION, NO_RETURN].iter().any(|start| message.starts_with(start))
}
