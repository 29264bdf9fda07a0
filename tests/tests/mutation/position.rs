//! Where a struct may stand, and how a check selects it there.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Position {
    Alone,
    Nested,
    Fixed,
    Element,
    Runtime,
    Trailing,
    Pointee,
    /// The element of a storage buffer, in a table of bindings.
    Table,
    /// One of a kernel's parameters.
    Parameter,
    /// What one of a kernel's parameters points to.
    Argument,
    /// Its members are the kernel's parameters.
    Kernel,
}

#[derive(Clone)]
pub enum Selection {
    Binding(usize),
    Name(String),
    Kernel(String),
    Table,
}

/// A struct's declarations, and the way to select it.
pub struct Source {
    pub text: String,
    pub selection: Selection,
}
