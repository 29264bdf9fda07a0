//! Finds the files of `#include` and of Slang's `import`.
//!
//! A file that is not found is no error by itself. It may declare any name that is missing, and
//! define any macro that a condition tests. It is taken not to change what other names mean, and to
//! leave `#pragma pack` as it found it, as clang warns of a header that does not. That does not go
//! for one whose name is unknown or speaks of packing.

use std::path::PathBuf;

use gpu_layout_model::limits::MAX_DEPTH;

use super::arithmetic::Value;
use super::definition::Definition;
use super::headers::{self, MARKS_OF_TOOLKITS};
use super::macros::Macro;
use super::state::{Preprocessor, blank};
use crate::error::{Error, ErrorKind};
use crate::source::token::{Kind, Token};

/// Looking for a file takes as long as copying so many tokens.
const COST_OF_SEARCH: usize = 64;

/// What an `#include` names.
struct Wanted {
    name: String,
    is_quoted: bool,
}

impl Preprocessor {
    /// Obeys `#include`, `#include_next` or `#import`. Returns a token if no file can be read.
    pub fn include(&mut self, place: &Token, line: &[Token]) -> Result<Option<Token>, Error> {
        self.spend(COST_OF_SEARCH, place)?;
        let is_computed = line.first().is_some_and(Token::is_word);
        let line =
            if is_computed { self.expand_alone(line.to_vec(), place)? } else { line.to_vec() };
        let wanted = self.wanted(&line).filter(|_| line.iter().all(|token| token.doubt.is_none()));
        let Some(wanted) = wanted else {
            let cause =
                format!("cannot tell which file `{:.200}` is", self.sources.spelling(&line));
            return Ok(Some(self.not_found(
                place,
                &cause,
                "give its macro among the defines",
                true,
            )));
        };
        if let Some(path) = self.locate(&wanted, place) {
            let file = self.sources.open(&path)?;
            let once = self.know(file)?.once;
            self.enter_once(file, place)?;
            if self.sources.text(place) == "import" {
                self.macros.set(once, Some(Macro::new(Definition::default())));
            }
            return Ok(None);
        }
        if let Some(header) = self.header(&wanted) {
            return self.add_table(header.macros, place).map(|()| None);
        }
        let cause = format!("cannot find `{:.200}`", wanted.name);
        let fix = "add its folder to `include(..)`";
        Ok(Some(self.not_found(place, &cause, fix, speaks_of_packing(&wanted.name))))
    }

    pub fn has_include(&mut self, place: &Token, operand: &[Token]) -> Option<Value> {
        let wanted = self.wanted(operand)?;
        let header = self.header(&wanted);
        let is_there = header.as_ref().is_some_and(|header| header.is_standard)
            || self.locate(&wanted, place).is_some();
        let mut value = Value::of(is_there || header.is_some());
        if !is_there {
            let message = format!(
                "whether the build finds `{:.200}` is unknown\nfix: add its folder to \
                 `include(..)`, or keep what is checked apart from this condition",
                wanted.name
            );
            // With all else given, so are the folders of the project's own files.
            let is_absent = self.undefined_is_false && wanted.is_quoted && header.is_none();
            value.doubt = (!is_absent).then(|| self.sources.doubt(place, &message));
        }
        Some(value.or_doubt(operand.iter().find_map(|token| token.doubt)))
    }

    fn wanted(&self, line: &[Token]) -> Option<Wanted> {
        let (name, is_quoted) = match line {
            [path @ Token { kind: Kind::Quoted, .. }, ..] => {
                (self.sources.text(path).trim_matches('"').to_owned(), true)
            }
            [open, rest @ ..] if open.is(b'<') => {
                let path = &rest[..rest.iter().position(|token| token.is(b'>'))?];
                let part = |token: &Token| {
                    [if token.is_spaced { " " } else { "" }, self.sources.text(token)].concat()
                };
                (path.iter().map(part).collect(), false)
            }
            _ => return None,
        };
        Some(Wanted { name: name.trim().replace('\\', "/"), is_quoted })
    }

    fn header(&self, wanted: &Wanted) -> Option<headers::Header> {
        self.dialect.traits().has_headers.then(|| headers::find(&wanted.name, wanted.is_quoted))?
    }

    /// Looks beside the including file if the name is in quotes, and then in the given folders.
    fn locate(&mut self, wanted: &Wanted, place: &Token) -> Option<PathBuf> {
        let here = self.sources.folder_of(place.file);
        let mut folders = self.sources.folders.clone();
        if self.header(wanted).is_some() {
            let disk = &mut self.sources.disk;
            folders.retain(|folder| {
                !MARKS_OF_TOOLKITS.iter().any(|it| disk.is_file(&folder.join(it)))
            });
        }
        if self.sources.text(place) == "include_next" {
            let own = folders.iter().position(|folder| here.starts_with(folder));
            folders.drain(..own.map_or(0, |own| own + 1));
        } else if wanted.is_quoted {
            folders.insert(0, here);
        }
        // The compilers of shading languages also look beside the files that led here.
        if !self.dialect.traits().has_headers {
            folders.extend(self.open.iter().rev().map(|open| self.sources.folder_of(open.file)));
        }
        let mut paths = folders.iter().map(|folder| folder.join(&wanted.name));
        paths.find(|path| self.sources.disk.is_file(path))
    }

    fn not_found(&mut self, place: &Token, cause: &str, fix: &str, may_pack: bool) -> Token {
        let doubt =
            self.sources.doubt_of_kind(ErrorKind::NotFound, place, &format!("{cause}\nfix: {fix}"));
        self.unread.get_or_insert(doubt);
        if may_pack && self.dialect.traits().has_headers {
            return self.unknown_packing(place, doubt);
        }
        blank(Kind::Unread, place, Some(doubt))
    }

    /// If `word` starts an import of Slang, takes the rest of it and returns the module's path.
    pub fn module_name(&mut self, word: &Token) -> Option<String> {
        if !self.dialect.traits().has_modules {
            return None;
        }
        let start = match self.sources.text(word) {
            "import" | "__import" | "__include" => 0,
            "__exported" => 1,
            _ => return None,
        };
        let rest = self.rest().get(start..)?;
        let is_path =
            |token: &&Token| matches!(token.kind, Kind::Word | Kind::Quoted | Kind::Mark(b'.'));
        let len = rest.iter().take(2 * MAX_DEPTH).take_while(is_path).count();
        rest.get(len).filter(|end| end.is(b';') && len > 0)?;
        let path = self.sources.texts(&rest[..len]).concat();
        self.advance(start + len + 1);
        Some(match path.strip_prefix('"') {
            Some(quoted) => quoted.trim_end_matches('"').trim_end_matches(".slang").to_owned(),
            None => path.replace('.', "/"),
        })
    }

    /// Enters a module of Slang, which has macros of its own. Returns a token if it is not found.
    pub fn import(&mut self, name: &str, place: &Token) -> Result<Option<Token>, Error> {
        self.spend(COST_OF_SEARCH, place)?;
        let spellings = [name.to_owned(), name.replace('_', "-")];
        let mut wanted =
            spellings.iter().map(|name| Wanted { name: format!("{name}.slang"), is_quoted: true });
        let Some(path) = wanted.find_map(|wanted| self.locate(&wanted, place)) else {
            let message =
                format!("cannot find the module `{name}`\nfix: add its folder to `include(..)`");
            let doubt = self.sources.doubt_of_kind(ErrorKind::NotFound, place, &message);
            return Ok(Some(blank(Kind::Unread, place, Some(doubt))));
        };
        let (file, doubt) = (self.sources.open(&path)?, self.doubt);
        let imported = &mut self.know(file)?.imported;
        if imported.is_none_or(|earlier| earlier.is_some() && doubt.is_none()) {
            *imported = Some(doubt);
            let outer = std::mem::replace(&mut self.macros, self.predefined.clone());
            self.enter(file, place, Some(outer))?;
        }
        Ok(None)
    }
}

/// Whether a file may be one such as `pshpack1.h` or `pack_end.h`, which is there to change packing.
fn speaks_of_packing(name: &str) -> bool {
    let name = name.rsplit('/').next().unwrap_or(name).to_ascii_lowercase();
    name.contains("pack") && !name.contains("unpack") && !name.contains("packet")
}
