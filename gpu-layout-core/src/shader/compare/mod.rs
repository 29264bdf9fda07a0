//! When a Rust type and a shader's agree. Nothing else is accepted.
//!
//! | Rule | Where |
//! |---|---|
//! | Every scalar has the same offset and type, and a matrix the same shape and order. | `values` |
//! | Two arrays have the same start, stride and length, or one is bare scalars and the other has no gaps. | `values` |
//! | Grouping may differ. | `groups` |
//! | A field that covers exactly one member has its name. | `names` |
//! | A name that each side has once is at the same bytes. | `unique` |
//! | A buffer is as long as the API demands, and within the rule set's limits. | `buffers` |
//! | Pointees agree in the same way. | `pointees` |
//! | So do the values of enums. | `enums` |
//! | A union agrees if one of its largest alternatives does. | `unions` |
//! | A type that may be an element of an array has the shader's size. | `sizes` |
//! | Each of a kernel's parameters is one field. | `kernels` |
//!
//! A `Walk` (in `state`) has a cursor on each side. Where the two heads cover the same bytes they are *paired*,
//! and compared as wholes: two arrays by their first elements, and two structs in a scope of their
//! own, once for each pair of types. Otherwise the larger head is opened. So the cost follows the
//! declarations, and not the lengths or the number of uses. `scopes` takes these steps, `blame` finds
//! the cause where no rule applies, `scene` names what each side has, and `wording` says it.

mod blame;
mod buffers;
mod enums;
mod groups;
mod kernels;
mod names;
mod pointees;
mod scene;
mod scopes;
mod sizes;
pub(crate) mod state;
mod unions;
mod unique;
mod values;
mod wording;
