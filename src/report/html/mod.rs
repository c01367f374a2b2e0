//! The staff report and the feedback pages.

use askama::Template;

use super::overview;
use crate::results::{Results, StudentView};

#[derive(Template)]
#[template(
    ext = "html",
    source = "<!doctype html><meta charset=utf-8><title>{{ results.assignment }}</title><ul>\
        {% for one in results.submissions %}<li>{{ one.name }}: {% if let Some(score) = one.score %}\
        {{ score }}{% endif %} {{ overview::headline(one).unwrap_or_default() }}{% endfor %}</ul>"
)]
struct Scores<'a> {
    results: &'a Results,
}

pub fn staff(results: &Results) -> String {
    Scores { results }.to_string()
}

pub fn feedback(view: &StudentView) -> String {
    staff(view.results())
}
