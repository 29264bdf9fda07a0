//! Preprocesses one shader.

use super::macros::BUCKET;
use super::state::Preprocessor;
use crate::dialect::Dialect;
use crate::error::Error;
use crate::request::Shader;
use crate::source::files::{Encoding, Sources};
use crate::source::token::{Kind, Token};

pub(crate) struct Preprocessed {
    pub sources: Sources,
    /// Branches whose condition is unknown are all here, each with a doubt.
    pub tokens: Vec<Token>,
    /// The words of each [`Kind::Pragma`].
    pub pragmas: Vec<Vec<Token>>,
}

/// Preprocesses the given files and then the shader itself, whose `text` has been read.
pub(crate) fn run(
    shader: &Shader,
    dialect: Dialect,
    name: &str,
    text: &str,
) -> Result<Preprocessed, Error> {
    let sources = Sources::new(shader, name, text, Encoding::Lossy)?;
    let mut pass = Preprocessor::new(dialect, shader.undefined_is_false, sources);
    pass.predefine(&shader.defines)?;
    let given = pass.sources.given.clone();
    for file in given.into_iter().filter(|file| *file != 0).chain([0]) {
        pass.enter_root(file)?;
        loop {
            pass.copy_plain_text();
            let Some(token) = pass.next_expanded()? else { break };
            pass.out.push(token);
        }
    }
    Ok(Preprocessed { sources: pass.sources, tokens: pass.out, pragmas: pass.pragmas })
}

impl Preprocessor {
    /// Copies all up to the next directive or possible macro at once, which is most of a file.
    fn copy_plain_text(&mut self) {
        let ([], Some(file), false) = (&self.frames[..], self.open.last_mut(), self.is_muted)
        else {
            return;
        };
        let (tokens, buckets) = (&file.tokens[file.at..], &self.names.buckets[..]);
        let mut len = 0;
        while len < tokens.len() {
            match tokens[len] {
                Token { kind: Kind::Hash, .. } => break,
                Token { kind: Kind::Word, hash, .. } if buckets[(hash & BUCKET) as usize] != 0 => {
                    break;
                }
                _ => len += 1,
            }
        }
        file.at += len;
        let start = self.out.len();
        self.out.extend_from_slice(&tokens[..len]);
        if self.doubt.is_some() {
            self.out[start..].iter_mut().for_each(|token| token.doubt = self.doubt);
        }
    }
}
