//! Changes the recipes in `grade.toml`, which stays the record of how every generated case was made.

use std::collections::HashSet;

use anyhow::Context;
use indexmap::IndexMap;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::Changes;
use crate::config::generate::Generate;
use crate::config::{Course, Selected};

/// Each group's recipes.
pub type Recipes = IndexMap<String, Vec<Generate>>;

pub fn of(assignment: Selected<'_>) -> Recipes {
    assignment.settings.groups.iter().map(|(name, group)| (name.clone(), group.generate.clone())).collect()
}

/// Gives the recipes of `groups` this seed. One that would then repeat another gets the next free seed.
pub fn reseed(recipes: &mut Recipes, groups: &[&str], seed: u64) {
    let family = |recipe: &Generate| (recipe.shape, recipe.size, recipe.seed);
    let (chosen, others): (Vec<_>, Vec<_>) =
        recipes.iter_mut().partition(|(name, _)| groups.contains(&name.as_str()));
    let mut taken: HashSet<_> = others.iter().flat_map(|(_, recipes)| recipes.iter().map(family)).collect();
    for recipe in chosen.into_iter().flat_map(|(_, recipes)| recipes) {
        recipe.seed = seed;
        while !taken.insert(family(recipe)) {
            recipe.seed += 1;
        }
    }
}

/// Adds a recipe, or sets the count of the one that differs in nothing else.
pub fn add(recipes: &mut Vec<Generate>, new: Generate) {
    match recipes.iter_mut().find(|old| Generate { count: new.count, ..**old } == new) {
        Some(old) => *old = new,
        None => recipes.push(new),
    }
}

/// `grade.toml` under edit, with its comments and layout kept.
pub struct Editor<'a> {
    course: &'a Course,
    document: DocumentMut,
    is_changed: bool,
}

impl<'a> Editor<'a> {
    pub fn open(course: &'a Course) -> anyhow::Result<Self> {
        Ok(Self { course, document: course.document.text.parse()?, is_changed: false })
    }

    /// Records `recipes`, which only add to the assignment's or change them in place. A new group is
    /// hidden and worth nothing, so that it changes no grade and shows nothing until someone decides.
    pub fn record(&mut self, assignment: Selected<'_>, recipes: &Recipes) -> anyhow::Result<()> {
        let old = of(assignment);
        for (name, recipes) in recipes.iter().filter(|(name, recipes)| old.get(*name) != Some(recipes)) {
            let groups = &mut self.document["assignments"][assignment.name]["groups"];
            if !old.contains_key(name) {
                let mut group = Table::from_iter([("points", Value::from(0)), ("hidden", true.into())]);
                group.decor_mut().set_prefix("\n");
                groups[name] = match groups.is_table() {
                    true => group.into(),
                    false => group.into_inline_table().into(),
                };
            }
            let list = groups[name]["generate"].or_insert(Array::new().into());
            for (index, recipe) in recipes.iter().enumerate() {
                if list.get(index).is_none() {
                    push(list, recipe);
                }
                let table = list[index].as_table_like_mut().context("write each recipe with named keys")?;
                if recipe.count != 1 || table.contains_key("count") {
                    set(table, "count", recipe.count.into());
                }
                set(table, "seed", recipe.seed.try_into().context("the seed is too large")?);
            }
            self.is_changed = true;
        }
        Ok(())
    }

    /// Returns whether there is anything to save.
    pub fn save(self, changes: &mut Changes) -> bool {
        if self.is_changed {
            let line_end = if self.course.document.text.contains("\r\n") { "\r\n" } else { "\n" };
            let text = self.document.to_string().replace("\r\n", "\n").replace('\n', line_end);
            changes.write(self.course.document.path.clone(), text);
        }
        self.is_changed
    }
}

fn push(list: &mut Item, recipe: &Generate) {
    let size = Array::from_iter(recipe.size.map(i64::from));
    let table = InlineTable::from_iter([("shape", Value::from(recipe.shape.name())), ("size", size.into())]);
    match list {
        Item::ArrayOfTables(tables) => tables.push(table.into_table()),
        Item::Value(Value::Array(values)) => {
            if !values.to_string().contains('\n') {
                values.iter_mut().for_each(|value| value.decor_mut().set_prefix("\n  "));
                values.set_trailing("\n");
            }
            values.set_trailing_comma(true);
            values.push_formatted(Value::from(table).decorated("\n  ", ""));
        }
        _ => unreachable!("`generate` was read as a list"),
    }
}

fn set(table: &mut dyn TableLike, key: &str, number: i64) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) if old.as_integer() == Some(number) => {}
        Some(old) => {
            let decor = old.decor().clone();
            *old = number.into();
            *old.decor_mut() = decor;
        }
        None => drop(table.insert(key, number.into())),
    }
}
