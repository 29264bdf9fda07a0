//! What `#pragma pack` is at each token.

use super::parse::stream::Stream;
use super::parse::syntax::{Flaw, Span};
use crate::error::{Error, ErrorKind};
use crate::source::token::{Kind, Token};

/// The pragmas that change later structs. Only `pack` is understood.
const OF_LAYOUT: [&str; 5] = ["pack", "options", "align", "ms_struct", "scalar_storage_order"];

#[derive(Clone, Copy)]
enum Pack {
    Natural,
    AtMost(usize),
    Unknown(Flaw),
    /// By the index of the pragma in the stream.
    Unreadable(usize),
}

/// Each change, with the token from which on it holds.
pub(super) struct Packing(Vec<(usize, Pack)>);

#[derive(Default)]
struct Stack<'a> {
    saved: Vec<(Option<&'a str>, Pack)>,
    /// What a `pop` gives once the saved values are used up. Without it, that is a mistake.
    bottom: Option<Pack>,
}

impl Packing {
    /// `pragmas` has the words of each, and `strays` the unknown macros that might be pragmas.
    pub fn new(stream: &Stream, pragmas: &[Vec<Token>], strays: &[(usize, Flaw)]) -> Self {
        let (mut changes, mut stack, mut pack) = (Vec::new(), Stack::default(), Pack::Natural);
        let mut strays = strays.iter().peekable();
        for (index, &(at, token)) in stream.pragmas.iter().enumerate() {
            let Kind::Pragma(words) = token.kind else { continue };
            let words = &pragmas[words as usize];
            if !words.first().is_some_and(|it| OF_LAYOUT.contains(&stream.sources.text(it))) {
                continue;
            }
            while let Some(&(from, flaw)) = strays.next_if(|(from, _)| *from < at) {
                pack = stack.forget(Pack::Unknown(flaw));
                changes.push((from, pack));
            }
            pack = match token.doubt.or(words.iter().find_map(|word| word.doubt)) {
                Some(doubt) => stack.forget(Pack::Unknown(Flaw::Doubt(doubt))),
                None => (stack.apply(&stream.sources.texts(words), pack))
                    .unwrap_or_else(|| stack.forget(Pack::Unreadable(index))),
            };
            changes.push((at, pack));
        }
        changes.extend(strays.next().map(|&(from, flaw)| (from, Pack::Unknown(flaw))));
        Self(changes)
    }

    /// Returns the most that the members in `body` are aligned to.
    pub fn of(&self, stream: &Stream, keyword: usize, body: Span) -> Result<Option<usize>, Error> {
        if keyword > stream.end {
            return Ok(None);
        }
        let before = self.0.partition_point(|&(from, _)| from <= keyword);
        if let Some(&(from, _)) = self.0.get(before).filter(|(from, _)| *from <= body.end) {
            let cause = "compilers differ on a `#pragma pack` within a struct";
            return Err(stream.error(
                ErrorKind::Unsupported,
                from,
                cause,
                "move it out of the struct",
            ));
        }
        match self.0[..before].last().map_or(Pack::Natural, |&(_, pack)| pack) {
            Pack::Natural => Ok(None),
            Pack::AtMost(bytes) => Ok(Some(bytes)),
            Pack::Unknown(flaw) => {
                let place = stream.sources.place(&stream.tokens[keyword]);
                Err(stream
                    .explain(flaw)
                    .with_note(format!("note: it may change how the struct at {place} is packed")))
            }
            Pack::Unreadable(index) => Err(stream.sources.error(
                &stream.pragmas[index].1,
                "cannot tell what this pragma does to the packing of later structs\n\
                 fix: write `#pragma pack(push, N)` with 1, 2, 4, 8 or 16, and one \
                 `#pragma pack(pop)` for each",
            )),
        }
    }
}

impl<'a> Stack<'a> {
    /// After text that may have pushed or popped, no saved value is known.
    fn forget(&mut self, unknown: Pack) -> Pack {
        *self = Self { saved: Vec::new(), bottom: Some(unknown) };
        unknown
    }

    fn apply(&mut self, words: &[&'a str], now: Pack) -> Option<Pack> {
        let ["pack", "(", arguments @ .., ")"] = words else { return None };
        let bytes = |text: &str| {
            let bytes = text.parse().ok().filter(|bytes| matches!(bytes, 1 | 2 | 4 | 8 | 16));
            bytes.map(Pack::AtMost)
        };
        let (label, next) = match *arguments {
            [] => return Some(Pack::Natural),
            ["show"] => return Some(now),
            ["pop"] => return self.saved.pop().map(|(_, saved)| saved).or(self.bottom),
            ["pop", ",", label] => {
                let index = self.saved.iter().rposition(|(it, _)| *it == Some(label))?;
                return Some(self.saved.split_off(index)[0].1);
            }
            ["push"] => (None, now),
            // Any other word may be a label, or a macro that nothing here defines.
            ["push", ",", value] => (None, bytes(value)?),
            ["push", ",", label, ",", value] => (Some(label), bytes(value)?),
            [value] => return bytes(value),
            _ => return None,
        };
        self.saved.push((label, now));
        Some(next)
    }
}
