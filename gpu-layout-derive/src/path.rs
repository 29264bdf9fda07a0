//! A path in a clause: a string, or `concat!` and `env!` of strings, as `include_bytes!` takes.

use crate::syntax::list;
use proc_macro2::{Ident, Span};
use syn::parse::{Parse, ParseStream};
use syn::{Error, LitStr, Path, Result, Token};

pub(crate) struct FilePath {
    pub span: Span,
    pub value: String,
    /// The environment variables in it.
    variables: Vec<LitStr>,
}

impl FilePath {
    /// Items that make cargo rebuild when one of its variables changes.
    #[cfg(feature = "reference")]
    pub fn tracking(&self) -> proc_macro2::TokenStream {
        let variables = &self.variables;
        quote::quote!(#(const _: &::core::primitive::str = ::core::env!(#variables);)*)
    }

    fn extend(&mut self, input: ParseStream<'_>) -> Result<()> {
        if input.peek(LitStr) {
            self.value += &input.parse::<LitStr>()?.value();
            return Ok(());
        }
        let usage =
            "write the path as a string literal, or as `concat!(env!(\"OUT_DIR\"), \"/file\")`";
        let refused = Error::new(input.span(), usage);
        let name =
            Path::parse_mod_style(input).and_then(|path| input.parse::<Token![!]>().map(|_| path));
        let name: Option<Ident> = name.ok().and_then(|mut path| Some(path.segments.pop()?.ident));
        match name {
            Some(name) if name == "concat" => {
                for piece in list(input, Self::parse)? {
                    self.value += &piece.value;
                    self.variables.extend(piece.variables);
                }
            }
            Some(name) if name == "env" => {
                let names = list(input, <LitStr as Parse>::parse)?;
                let variable = names.into_iter().next().ok_or(refused)?;
                self.value += &std::env::var(variable.value()).map_err(|cause| {
                    let name = variable.value();
                    let hint = if name == "OUT_DIR" {
                        "; cargo sets it for a package that has a build.rs"
                    } else {
                        ""
                    };
                    Error::new(variable.span(), format!("cannot read `{name}`: {cause}{hint}"))
                })?;
                self.variables.push(variable);
            }
            _ => return Err(refused),
        }
        Ok(())
    }
}

impl Parse for FilePath {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut path = Self { span: input.span(), value: String::new(), variables: Vec::new() };
        path.extend(input)?;
        Ok(path)
    }
}
