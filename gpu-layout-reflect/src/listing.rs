//! Lists names or places in a message.

const MAX_LISTED: usize = 40;

/// Joins the first items, and counts the rest.
pub(crate) fn list(mut items: impl Iterator<Item = String>) -> String {
    let shown = items.by_ref().take(MAX_LISTED).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        rest => format!("{shown} and {rest} more"),
    }
}
