//! Replaces macros, and reads each replacement again.
//!
//! A replacement is a frame on a stack. While it is there, its macro's name is *painted* wherever it
//! is read: it loses its hash, and so is never replaced, even after the frame has gone.

use std::rc::Rc;

use super::definition::{Builtin, Definition};
use super::lex;
use super::state::{COST_OF_TEXT, Frame, MAX_NESTING, Preprocessor, blank};
use super::substitute::{Call, quoted};
use crate::error::Error;
use crate::source::token::{Doubt, Kind, Token, mark_at};

/// Looking up a macro and making its frame takes as long as copying so many tokens.
const COST_OF_CALL: usize = 8;

impl Preprocessor {
    /// Returns the next token that no macro replaces.
    pub fn next_expanded(&mut self) -> Result<Option<Token>, Error> {
        // A macro's space goes to the token that takes its place, for `#` to see.
        let mut is_spaced = false;
        while let Some(mut token) = self.next_unexpanded()? {
            token.is_spaced |= is_spaced;
            is_spaced = token.is_spaced;
            let found = if token.hash == 0 { None } else { self.macro_named(&token) };
            let Some(found) = found else { return Ok(Some(token)) };
            let spelling = found.spelling.filter(|_| self.has_alignment_word_macro);
            let (definition, meaning) = (found.definition.clone(), found.meaning.or(spelling));
            token.doubt = self.sources.either(token.doubt, meaning);
            match definition {
                Some(definition) if definition.is_active.get() => token.hash = 0,
                Some(definition) if definition.parameters.is_none() || self.bracket_follows() => {
                    self.replace(&token, definition)?;
                    continue;
                }
                _ => {}
            }
            return Ok(Some(token));
        }
        Ok(None)
    }

    /// Expands `tokens` as if nothing followed them.
    pub fn expand_alone(&mut self, tokens: Vec<Token>, place: &Token) -> Result<Vec<Token>, Error> {
        self.isolate(tokens, place, false)
    }

    /// The same, but for the operands of `defined`.
    pub fn expand_condition(
        &mut self,
        tokens: Vec<Token>,
        place: &Token,
    ) -> Result<Vec<Token>, Error> {
        self.isolate(tokens, place, true)
    }

    fn isolate(
        &mut self,
        tokens: Vec<Token>,
        place: &Token,
        is_condition: bool,
    ) -> Result<Vec<Token>, Error> {
        if self.depth == MAX_NESTING {
            return Err(self.too_deep("the arguments of macros", MAX_NESTING, place));
        }
        self.depth += 1;
        let mut out = Vec::with_capacity(tokens.len());
        self.frames.push(Frame { tokens, at: 0, owner: None });
        while let Some(token) = self.next_expanded()? {
            out.push(token);
            if is_condition && self.sources.text(&token) == "defined" {
                let len = if self.bracket_follows() { 2 } else { 1 };
                for _ in 0..len {
                    out.extend(self.next_unexpanded()?);
                }
            }
        }
        self.frames.pop();
        self.depth -= 1;
        Ok(out)
    }

    fn next_unexpanded(&mut self) -> Result<Option<Token>, Error> {
        let Some(frame) = self.current_frame() else { return self.next_in_file() };
        let token = frame.tokens.get(frame.at).copied();
        frame.at += usize::from(token.is_some());
        Ok(token)
    }

    /// Drops the replacements that have been read to their end, and returns the frame below them.
    fn current_frame(&mut self) -> Option<&mut Frame> {
        while let Frame { tokens, at, owner: Some(owner) } = self.frames.last()?
            && *at == tokens.len()
        {
            owner.is_active.set(false);
            self.frames.pop();
        }
        self.frames.last_mut()
    }

    fn bracket_follows(&mut self) -> bool {
        match self.current_frame() {
            Some(frame) => mark_at(&frame.tokens, frame.at, b'('),
            None => mark_at(self.rest(), 0, b'('),
        }
    }

    /// Puts the replacement of the macro `name` on the stack.
    fn replace(&mut self, name: &Token, definition: Rc<Definition>) -> Result<(), Error> {
        let mut call = Call::new(name, &definition);
        let is_sound = definition.parameters.is_none() || self.read_arguments(&mut call)?;
        let mut tokens = match definition.builtin {
            _ if !is_sound => {
                let message = format!(
                    "the arguments do not fit the macro `{}`: check their number and the brackets",
                    self.sources.text(name)
                );
                vec![self.gap(&call.name, &message)]
            }
            Some(builtin) => self.builtin(builtin, &mut call)?,
            None if definition.roles.is_empty() => definition.body.clone(),
            None => self.substitute(&mut call)?,
        };
        self.spend(COST_OF_CALL + tokens.len(), name)?;
        let doubt = call.name.doubt;
        // What is nothing here may be something in another build.
        if tokens.is_empty() && doubt.is_some() && doubt != self.doubt {
            tokens.push(blank(Kind::Gap, name, doubt));
        }
        self.relocate(&mut tokens, name, doubt);
        definition.is_active.set(true);
        self.frames.push(Frame { tokens, at: 0, owner: Some(definition) });
        Ok(())
    }

    /// Gives `tokens` the place of the macro `name`, and `doubt`.
    fn relocate(&mut self, tokens: &mut [Token], name: &Token, doubt: Option<Doubt>) {
        let mut at = 0;
        while at < tokens.len() {
            let token = &mut tokens[at];
            (token.file, token.line, token.starts_line) = (name.file, name.line, false);
            token.is_spaced &= at > 0;
            token.is_macro = true;
            if doubt.is_some() {
                token.doubt = self.sources.either(doubt, token.doubt);
            }
            at += 1;
        }
    }

    /// Reads from `(` to `)`, and returns whether that gives each parameter an argument.
    ///
    /// A doubt on any token becomes the whole call's, as another build may have a comma there.
    fn read_arguments(&mut self, call: &mut Call<'_>) -> Result<bool, Error> {
        let wanted = call.definition.parameters.unwrap_or(0);
        let outer = self.call.replace(self.open.len());
        let (mut argument, mut depth, mut len) = (Vec::new(), 0, 0);
        while let Some(mut token) = self.next_unexpanded()? {
            call.name.doubt = call.name.doubt.or(token.doubt);
            len += 1;
            depth += i32::from(token.is(b'(')) - i32::from(token.is(b')'));
            let is_rest = call.definition.is_variadic && call.arguments.len() + 1 == wanted;
            match token.kind {
                Kind::Mark(b')') if depth == 0 => break,
                Kind::Mark(b'(') if depth == 1 => {}
                Kind::Mark(b',') if depth == 1 && !is_rest => {
                    call.arguments.push(std::mem::take(&mut argument));
                }
                Kind::Gap => call.name.doubt = self.sources.either(call.name.doubt, token.doubt),
                _ => {
                    self.paint(&mut token);
                    argument.push(token);
                }
            }
        }
        self.call = outer;
        self.spend(len, &call.name)?;
        if depth > 0 && self.depth == 0 && call.name.doubt.is_none() {
            let message = "the arguments of this macro have no `)`: add one";
            return Err(self.sources.error(&call.name, message));
        }
        if wanted > 0 || !argument.is_empty() || !call.arguments.is_empty() {
            call.arguments.push(argument);
        }
        call.lacks_rest = call.definition.is_variadic && call.arguments.len() + 1 == wanted;
        call.arguments.extend(call.lacks_rest.then(Vec::new));
        Ok(depth == 0 && call.arguments.len() == wanted)
    }

    fn paint(&self, token: &mut Token) {
        if token.hash != 0
            && let Some(found) = self.macro_named(token)
            && found.definition.as_ref().is_some_and(|definition| definition.is_active.get())
        {
            token.hash = 0;
        }
    }

    fn builtin(&mut self, builtin: Builtin, call: &mut Call<'_>) -> Result<Vec<Token>, Error> {
        self.spend(COST_OF_TEXT, &call.name)?;
        let (name, file) = (&mut call.name, self.open.last());
        let text = match builtin {
            Builtin::Pragma => return self.pragma_operator(name, call.arguments.concat()),
            Builtin::Minimum => {
                let message = format!(
                    "the value of `{}` depends on the compiler and its options\n\
                     fix: give it among the defines",
                    self.sources.text(name)
                );
                let doubt = self.sources.doubt(name, &message);
                self.minimums.push(doubt);
                return Ok(vec![Token { doubt: Some(doubt), ..call.definition.body[0] }]);
            }
            Builtin::Line => {
                (i64::from(name.line) + file.map_or(0, |file| file.line_offset)).to_string()
            }
            Builtin::File => match file.and_then(|file| file.alias) {
                Some(alias) => return Ok(vec![alias]),
                None => format!("\"{}\"", quoted(&self.sources.file(name.file).name)),
            },
            Builtin::Counter => {
                let (count, doubt) = self.counter;
                name.doubt = name.doubt.or(doubt);
                self.counter = (count + 1, name.doubt);
                count.to_string()
            }
        };
        Ok(lex::made(text, name, &mut self.sources).unwrap_or_default())
    }
}
