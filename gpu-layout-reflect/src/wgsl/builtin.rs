//! The names that need no declaration.

use naga::keywords::wgsl::{BUILTIN_IDENTIFIER_SET, RESERVED_SET};

/// What naga accepts beyond its list, for use in types.
const EXTENSIONS: [&str; 9] = [
    "i16",
    "u16",
    "immediate",
    "binding_array",
    "acceleration_structure",
    "ray_query",
    "vertex_return",
    "RayDesc",
    "RayIntersection",
];

/// Whether `name` is a keyword, or a type, enumerant or function of WGSL.
pub(super) fn is_builtin(name: &str) -> bool {
    // `vec3f` is short for `vec3<f32>`.
    let generic = name.strip_suffix(['f', 'h', 'i', 'u']);
    let generic = generic.filter(|name| name.starts_with("vec") || name.starts_with("mat"));
    BUILTIN_IDENTIFIER_SET.contains(generic.unwrap_or(name))
        || RESERVED_SET.contains(name)
        || EXTENSIONS.contains(&name)
        || name == "_"
}
