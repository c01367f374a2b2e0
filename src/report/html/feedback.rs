//! The page that one student gets.

use askama::Template;

use super::assets::{FEEDBACK_STYLE, Inline};
use super::card::{Audience, Card};
use crate::results::{Results, StudentView};

#[derive(Template)]
#[template(path = "feedback.html")]
struct Page<'a> {
    results: &'a Results,
    card: Card<'a>,
    style: &'a Inline,
    script: Option<&'a Inline>,
}

pub fn feedback(view: &StudentView) -> String {
    let results = view.results();
    let card = Card::new(results, view.submission(), Audience::Student);
    Page { results, card, style: &FEEDBACK_STYLE, script: None }.to_string()
}
