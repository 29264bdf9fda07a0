//! The rule sets, and the placement of a type's parts under one of them.
//!
//! It knows only sizes and shapes, so the same functions lay out a Rust type in a const and a
//! declaration that a reader has parsed.
//!
//! ```
//! use gpu_layout_model::Scalar::F32;
//! use gpu_layout_model::rules::{Asked, Cursor, sets::{Row, Std140}};
//!
//! // struct { float a; vec3 b[2]; }
//! let rules = Std140::RULES;
//! let mut cursor = Cursor::new(rules);
//! assert_eq!(cursor.place(rules.scalar(F32), Asked::NOTHING, None), 0);
//! assert_eq!(cursor.place(rules.array(&rules.vector(F32, 3), 2), Asked::NOTHING, None), 16);
//! assert_eq!(cursor.finish(1).size, 48);
//! ```

mod cursor;
mod footprint;
mod problem;
mod rule_set;
pub mod sets;

pub use cursor::Cursor;
pub use footprint::{Asked, Class, Footprint};
pub use problem::Problem;
pub use rule_set::{Language, RuleSet};
