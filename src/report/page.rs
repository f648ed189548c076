//! The shell that every page shares.

use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value, context};
use serde::Serialize;

use crate::eval::Table;

/// Renders one of the crate's own templates, with every value escaped.
///
/// A page starts with `{% extends "page.html" %}`, and fills the blocks `title`, `lead` and `content`, and perhaps
/// `style` and `scripts`. `parts.html` has macros for what recurs.
pub(super) fn render(template: &'static str, values: impl Serialize) -> String {
    let mut templates = Environment::new();
    templates.set_auto_escape_callback(|_| AutoEscape::Html);
    templates.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    templates.set_trim_blocks(true);
    templates.set_lstrip_blocks(true);
    templates.add_global("shared_style", trusted(include_str!("templates/page.css")));
    templates.add_global("version", env!("CARGO_PKG_VERSION"));
    templates
        .add_template("page.html", include_str!("templates/page.html"))
        .and_then(|()| templates.add_template("parts.html", include_str!("templates/parts.html")))
        .and_then(|()| templates.render_str(template, values))
        .unwrap_or_else(|error| panic!("a built-in template is broken: {error:#}"))
}

/// A style sheet of the crate's own, to be written without escaping.
pub(super) fn trusted(source: &'static str) -> Value {
    Value::from_safe_string(source.into())
}

/// A page's modules as one, after those that all pages share, since a page on disk cannot import.
///
/// Each imports only whole lines of names from those before.
pub(super) fn script(modules: &[&'static str]) -> Value {
    let modules = [include_str!("templates/page.js")].iter().chain(modules);
    let lines = modules.flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    Value::from_safe_string(lines.collect::<Vec<_>>().join("\n"))
}

/// `values` as the `data` macro takes them. As template values, a long replay would take far more memory.
pub(super) fn json(values: &impl Serialize) -> Value {
    let json = serde_json::to_string(values).expect("a page's data has only text as keys");
    // Only `<` can end a script element early, and JSON has it only within strings.
    Value::from_safe_string(json.replace('<', "\\u003c"))
}

/// A table, as the `table` macro takes it.
pub(super) fn table_value(table: &Table) -> Value {
    let rows: Vec<Vec<String>> = table.rows().iter().map(|row| row.iter().map(ToString::to_string).collect()).collect();
    let is_text: Vec<bool> = (0..table.columns().len()).map(|column| table.is_text(column)).collect();
    context! { columns => table.columns(), rows, is_text }
}
