//! Refuses types that naga and the WGSL specification lay out differently.
//!
//! In the specification an `@align` on a member raises the alignment of its struct. naga rounds the
//! struct's size up to it, but forgets it wherever that struct is used. So in
//! `struct Outer { a: f32, inner: Inner }` with `struct Inner { @align(16) x: f32 }`, naga puts
//! `inner` at byte 4, and a browser at byte 16.
//!
//! <https://www.w3.org/TR/WGSL/#alignment-and-size>

use crate::error::{Error, ErrorKind};
use crate::source::files::Sources;
use crate::source::token::Token;

const CAUSE: &str = "naga forgets the `@align` inside a struct wherever that struct is used";

/// A type's size and alignment by the specification. Neither is less than naga's.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub size: u64,
    pub align: u64,
}

/// A member as naga has placed it, with the room of its type and the value of its `@align`.
pub(super) struct Placed<'a> {
    pub name: &'a Token,
    pub offset: u64,
    pub room: Room,
    pub align: Option<u64>,
}

/// Returns the room of a struct to which naga gives `span` bytes.
pub(super) fn structure(
    members: &[Placed<'_>],
    span: u64,
    sources: &Sources,
) -> Result<Room, Error> {
    let (mut end, mut align) = (0, 1);
    for member in members {
        let own = member.align.unwrap_or(member.room.align);
        let offset = member.offset.max(end).next_multiple_of(own);
        if offset != member.offset {
            let (name, in_naga) = (sources.text(member.name), member.offset);
            let portable = if end > in_naga { align.max(own) } else { own };
            let message = format!(
                "naga puts `{name}` at byte {in_naga}, but the WGSL specification at byte {offset}\n\
                 {CAUSE}\nfix: repeat it on each member of that type, as in `@align({portable}) {name}`"
            );
            return Err(sources.error_of(ErrorKind::Unsupported, member.name, message));
        }
        (end, align) = (offset + member.room.size, align.max(own));
    }
    Ok(Room { size: end.max(span).next_multiple_of(align), align })
}

/// Refuses an array at `place` whose elements naga puts `stride` apart, if the specification differs.
pub(super) fn array(
    Room { size, align }: Room,
    stride: u64,
    place: &Token,
    sources: &Sources,
) -> Result<(), Error> {
    let specified = size.next_multiple_of(align);
    if specified == stride {
        return Ok(());
    }
    let message = format!(
        "naga puts the elements of this array {stride} bytes apart, but the WGSL specification \
         {specified}\n{CAUSE}\nfix: repeat `@align({align})` on each member of that type"
    );
    Err(sources.error_of(ErrorKind::Unsupported, place, message))
}
