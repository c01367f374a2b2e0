//! The values of integer constant expressions.

use tree_sitter::Node;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Value {
    Known(i64),
    /// It depends on a variable.
    Varying,
    Unknown,
}

pub fn evaluate(node: Node, text: &str, named: &dyn Fn(&str) -> Value) -> Value {
    let part = |field| node.child_by_field_name(field).map_or(Value::Unknown, |n| evaluate(n, text, named));
    let operator = node.child_by_field_name("operator").map_or("", |operator| operator.kind());
    let known = |value: Option<i64>| value.map_or(Value::Unknown, Value::Known);
    match node.kind() {
        "number_literal" => known(number(&text[node.byte_range()])),
        "true" => Value::Known(1),
        "false" => Value::Known(0),
        "identifier" => named(&text[node.byte_range()]),
        "qualified_identifier" => part("name"),
        "cast_expression" => part("value"),
        "parenthesized_expression" | "initializer_list" | "argument_list"
            if node.named_child_count() == 1 =>
        {
            node.named_child(0).map_or(Value::Unknown, |inner| evaluate(inner, text, named))
        }
        "field_expression" | "pointer_expression" | "subscript_expression" => Value::Varying,
        "unary_expression" => match (operator, part("argument")) {
            ("!" | "not", Value::Known(value)) => Value::Known((value == 0).into()),
            ("-", Value::Known(value)) => known(value.checked_neg()),
            (_, Value::Varying) => Value::Varying,
            _ => Value::Unknown,
        },
        "binary_expression" => match (operator, part("left"), part("right")) {
            ("&&", Value::Known(0), _) | ("&&", _, Value::Known(0)) => Value::Known(0),
            (_, Value::Known(left), Value::Known(right)) => known(combine(operator, left, right)),
            (_, Value::Varying, _) | (_, _, Value::Varying) => Value::Varying,
            _ => Value::Unknown,
        },
        _ => Value::Unknown,
    }
}

fn combine(operator: &str, left: i64, right: i64) -> Option<i64> {
    match operator {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "/" => left.checked_div(right),
        "<<" => left.checked_shl(right.try_into().ok()?),
        "&&" | "and" => Some((left != 0 && right != 0).into()),
        "||" | "or" => Some((left != 0 || right != 0).into()),
        "==" => Some((left == right).into()),
        "!=" => Some((left != right).into()),
        "<" => Some((left < right).into()),
        "<=" => Some((left <= right).into()),
        ">" => Some((left > right).into()),
        ">=" => Some((left >= right).into()),
        _ => None,
    }
}

fn number(literal: &str) -> Option<i64> {
    let literal = literal.to_ascii_lowercase().replace('\'', "");
    let digits = literal.trim_end_matches(['u', 'l']);
    match digits.strip_prefix("0x") {
        Some(digits) => i64::from_str_radix(digits, 16).ok(),
        // `const int MAX = 1e6` is common.
        None => digits.parse::<f64>().ok().map(|value| value as i64),
    }
}
