//! Enters and leaves files, and follows include guards and `#pragma once`.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use gpu_layout_model::limits::MAX_DEPTH;

use super::lex::{self, branch_end, line_at};
use super::macros::{Macro, Macros};
use super::state::{KnownFile, OpenFile, Preprocessor};
use crate::error::Error;
use crate::source::files::Sources;
use crate::source::token::{Kind, Token};

impl Preprocessor {
    pub fn know(&mut self, file: u32) -> Result<&mut KnownFile, Error> {
        let entry = match self.known.entry(file) {
            Entry::Occupied(entry) => return Ok(entry.into_mut()),
            Entry::Vacant(entry) => entry,
        };
        let tokens = lex::file(file, &mut self.sources)?;
        // Each file may be read once and be the arguments of macros, whatever else is spent.
        self.room += 2 * tokens.len();
        let guard =
            guard_of(&tokens, &self.sources).map(|name| self.names.add(name, &self.sources));
        Ok(entry.insert(KnownFile {
            tokens: Rc::new(tokens),
            guard,
            once: self.names.add_hidden(),
            imported: None,
            doubtful_readings: Vec::new(),
        }))
    }

    pub fn enter_root(&mut self, file: u32) -> Result<(), Error> {
        self.know(file)?.imported = Some(None);
        self.enter_once(file, &Token::START)
    }

    /// Enters `file`, unless its guard or `#pragma once` has been passed.
    ///
    /// If that is in doubt, the file is read by now either way. So it is read again, and the parser
    /// prefers those declarations, which are certain.
    pub fn enter_once(&mut self, file: u32, place: &Token) -> Result<(), Error> {
        let KnownFile { guard, once, ref doubtful_readings, .. } = *self.know(file)?;
        let was_read = !doubtful_readings.is_empty();
        for slot in guard.into_iter().chain([once]) {
            match self.macros.get(slot) {
                Some(Macro { definition: Some(_), existence: None, .. }) => return Ok(()),
                Some(Macro { existence: Some(_), .. }) if was_read && self.doubt.is_some() => {
                    return Ok(());
                }
                Some(_) if !was_read => {}
                None if slot == once => {}
                // No build defines a guard.
                _ => self.macros.set(slot, Some(Macro::default())),
            }
        }
        self.enter(file, place, None)
    }

    pub fn enter(
        &mut self,
        file: u32,
        place: &Token,
        outer_macros: Option<Macros>,
    ) -> Result<(), Error> {
        if self.open.len() > MAX_DEPTH {
            let error = self.too_deep("includes", MAX_DEPTH, place);
            return Err(error.with_note("a file that includes itself needs `#pragma once`"));
        }
        let tokens = Rc::clone(&self.know(file)?.tokens);
        self.spend(tokens.len(), place)?;
        let (groups, out) = (self.groups.len(), self.out.len());
        let (at, line_offset, alias) = (0, 0, None);
        self.open.push(OpenFile {
            file,
            tokens,
            at,
            groups,
            out,
            line_offset,
            alias,
            outer_macros,
        });
        Ok(())
    }

    pub fn leave_file(&mut self) -> Result<(), Error> {
        let Some(open) = self.open.pop() else { return Ok(()) };
        if let Some(group) = self.groups.get(open.groups) {
            return Err(self.unmatched(&group.place, "#endif"));
        }
        if let Some(macros) = open.outer_macros {
            self.macros = macros;
        }
        self.compare_readings(open.file, open.out);
        Ok(())
    }

    /// If a guarded file gave other text when it was read under a doubt, either text may count. So
    /// this one, from the index `start` of the output, gets that doubt too.
    fn compare_readings(&mut self, file: u32, start: usize) {
        let Some(known) = self.known.get_mut(&file) else { return };
        let is_once = self.macros.get(known.once).is_some_and(|once| once.definition.is_some());
        if self.doubt.is_none() && known.doubtful_readings.is_empty()
            || known.guard.is_none() && !is_once
        {
            return;
        }
        let mut text = String::new();
        for token in self.out[start..].iter().filter(|token| token.file == file) {
            text.extend([self.sources.text(token), " "]);
        }
        if let Some(doubt) = self.doubt {
            return known.doubtful_readings.push((doubt, text));
        }
        if let Some((doubt, _)) = known.doubtful_readings.iter().find(|(_, other)| *other != text) {
            self.out[start..]
                .iter_mut()
                .for_each(|token| token.doubt = token.doubt.or(Some(*doubt)));
        }
    }
}

/// Returns the name of the include guard, if the file is `#ifndef X`, `#define X`, more, `#endif`.
fn guard_of<'a>(tokens: &'a [Token], sources: &Sources) -> Option<&'a Token> {
    let mut at = 0;
    let mut next_directive = || {
        let line = (tokens.get(at)?.kind == Kind::Hash).then(|| line_at(tokens, at + 1))?;
        at += 1 + line.len();
        Some((line, at))
    };
    let tested = loop {
        match sources.texts(next_directive()?.0)[..] {
            ["pragma" | "version" | "extension" | "include", ..] => {}
            ["ifndef", name]
            | ["if", "!", "defined", name]
            | ["if", "!", "defined", "(", name, ")"] => break name,
            _ => return None,
        }
    };
    let (definition, start) = next_directive()?;
    let (["define", defined] | ["define", defined, "1"]) = sources.texts(definition)[..] else {
        return None;
    };
    let end = start + branch_end(&tokens[start..], sources);
    let last = (end < tokens.len()).then(|| line_at(tokens, end + 1))?;
    let is_whole = sources.text(&last[0]) == "endif" && end + 1 + last.len() == tokens.len();
    (tested == defined && is_whole && end > start).then(|| &definition[1])
}
