//! Reads the reference layouts that `Layout::check_golden` writes.
//!
//! Spacing means nothing in them, so each line is parsed with all of it removed.

use std::collections::{BTreeMap, HashMap};

use gpu_layout_model::Scalar;
use gpu_layout_model::limits::MAX_DEPTH;
use gpu_layout_model::rules::sets;
use gpu_layout_model::shader::{Constant, Format, Location, Member, Reflection, Type};

use crate::error::{Error, ErrorKind};
use crate::listing::list;
use crate::request::Query;
use crate::type_list::TypeList;

const FORMAT: &str = "gpu-layoutreference";
const VERSION: &str = "1";
const REWRITE: &str = "write the file anew: run its `check_golden` test with GPU_LAYOUT_UPDATE=1";

/// The types of `pad` and `skip` fields, which mean nothing to a shader.
const OPAQUE: [&str; 2] = ["pad", "hostonly"];

/// Returns whether `text` starts as a reference layout of any format version does.
pub(crate) fn is_reference(text: &str) -> bool {
    facts(text).next().is_some_and(|(_, fact)| fact.starts_with(FORMAT))
}

/// Answers `query`. `file` is the name in messages and locations; the caller fills in `files`.
pub(crate) fn read(text: &str, file: &str, query: &Query) -> Result<Reflection, Error> {
    let facts: Vec<_> = facts(text).collect();
    let file = File::parse(&facts, file)?;
    let (rules, root) = (file.required(file.rules, "rules")?, file.required(file.root, "root")?);
    let (line, root) = match query {
        Query::Root => root,
        Query::Named(name) => file.find(name)?,
        Query::Binding(..) | Query::PushConstants | Query::Resources | Query::Kernel(_) => {
            let fix = "check against its root, or select a struct by name";
            let cause = "a reference layout has types, but no bindings";
            return Err(file.error(ErrorKind::Usage, None, cause, fix));
        }
    };

    let (list, done) = Default::default();
    let mut types = Types { file: &file, rules: rules.1, list, done };
    let index = types.add(root, line, 0)?;
    let strides = match file.declarations.get(root) {
        Some(&(line, Declaration::Struct { size })) => vec![(size, file.location(line))],
        _ => Vec::new(),
    };
    Ok(Reflection {
        format: Format::Reference,
        types: types.list.all.into(),
        root: Some(index),
        strides: strides.into(),
        rules: Some(rules.1.into()),
        ..Reflection::default()
    })
}

/// Returns the lines that state something, with their numbers, without comments and spacing.
fn facts(text: &str) -> impl Iterator<Item = (u32, String)> {
    let lines = text.trim_start_matches('\u{FEFF}').lines().flat_map(|line| line.split('\r'));
    let facts = lines.map(|line| line.split_once('#').map_or(line, |(fact, _)| fact));
    let facts = facts.map(|fact| fact.split_whitespace().collect::<String>());
    (1..=u32::MAX).zip(facts).filter(|(_, fact)| !fact.is_empty())
}

/// Something with the number of the line that states it.
type Stated<T> = (u32, T);

enum Declaration<'a> {
    Struct { size: u64 },
    Enum { repr: &'a str },
}

enum Entry<'a> {
    Field { offset: u64, ty: &'a str },
    Variant(i128),
}

#[derive(Default)]
struct File<'a> {
    name: String,
    rules: Option<Stated<&'a str>>,
    root: Option<Stated<&'a str>>,
    declarations: BTreeMap<&'a str, Stated<Declaration<'a>>>,
    /// The fields or variants of each declaration, by name.
    entries: BTreeMap<&'a str, BTreeMap<&'a str, Stated<Entry<'a>>>>,
}

impl<'a> File<'a> {
    fn parse(facts: &'a [Stated<String>], name: &str) -> Result<Self, Error> {
        let mut file = Self { name: name.into(), ..Self::default() };
        let first =
            facts.first().and_then(|(line, fact)| Some((*line, fact.strip_prefix(FORMAT)?)));
        match first {
            Some((_, VERSION)) => {}
            Some((line, version)) => {
                let cause =
                    format!("the format is `{version:.20}`, but this release reads {VERSION}");
                let fix = format!("update gpu-layout, or {REWRITE}");
                return Err(file.error(ErrorKind::Unsupported, Some(line), &cause, &fix));
            }
            None => return Err(file.invalid(None, "the format line is missing")),
        }

        for (line, fact) in &facts[1..] {
            let cause = match file.state(*line, fact) {
                Some(None) => continue,
                Some(Some(earlier)) => format!("this line states again what line {earlier} does"),
                None => format!("this is not a line of format {VERSION}"),
            };
            return Err(file.invalid(Some(*line), &cause));
        }
        for (owner, entries) in &file.entries {
            let declaration = file.declarations.get(owner).map(|(_, declaration)| declaration);
            for (line, entry) in entries.values() {
                let keyword = match (entry, declaration) {
                    (Entry::Field { .. }, Some(Declaration::Struct { .. }))
                    | (Entry::Variant(_), Some(Declaration::Enum { .. })) => continue,
                    (Entry::Field { .. }, _) => "struct",
                    (Entry::Variant(_), _) => "enum",
                };
                let cause = format!("the line `{keyword} {owner:.80}` is missing");
                return Err(file.invalid(Some(*line), &cause));
            }
        }
        Ok(file)
    }

    /// Takes note of a well-formed fact, and returns the line that it repeats, if any.
    fn state(&mut self, line: u32, fact: &'a str) -> Option<Option<u32>> {
        let Some((subject, rest)) = fact.split_once([':', '=']) else {
            let (slot, value) = match fact.strip_prefix("rules") {
                Some(rules) => (&mut self.rules, rules),
                None => (&mut self.root, fact.strip_prefix("root")?),
            };
            return (!value.is_empty()).then(|| slot.replace((line, value)).map(|(line, _)| line));
        };
        if let Some((owner, name)) = subject.split_once('.') {
            let entry = match rest.strip_prefix("offset") {
                Some(rest) => {
                    let (offset, rest) = rest.split_once(",size")?;
                    let (size, ty) = rest.split_once(',')?;
                    size.parse::<u64>().ok()?;
                    Entry::Field { offset: offset.parse().ok()?, ty }
                }
                None => rest.parse::<i128>().ok().map(Entry::Variant)?,
            };
            let earlier = self.entries.entry(owner).or_default().insert(name, (line, entry));
            return Some(earlier.map(|(line, _)| line));
        }
        let (name, declaration) = match subject.strip_prefix("struct") {
            Some(name) => {
                let (size, align) = rest.strip_prefix("size")?.split_once(",align")?;
                align.parse::<u64>().ok()?;
                (name, Declaration::Struct { size: size.parse().ok()? })
            }
            None => (subject.strip_prefix("enum")?, Declaration::Enum { repr: rest }),
        };
        Some(self.declarations.insert(name, (line, declaration)).map(|(line, _)| line))
    }

    fn required<T>(&self, fact: Option<T>, keyword: &str) -> Result<T, Error> {
        fact.ok_or_else(|| self.invalid(None, &format!("the `{keyword}` line is missing")))
    }

    /// Finds a struct. Where the file has `S` and `S~1`, the first must be asked for as `S~0`.
    fn find(&self, name: &str) -> Result<Stated<&'a str>, Error> {
        if self.declarations.contains_key(&*format!("{name}~1")) {
            let cause = format!("more than one type is named `{name}`");
            let fix = format!("select `{name}~0` for the one listed as `{name}`, or `{name}~1`");
            return Err(self.error(ErrorKind::Ambiguous, None, &cause, &fix));
        }
        let structs = self.declarations.iter().filter_map(|(&title, (line, declaration))| {
            matches!(declaration, Declaration::Struct { .. }).then_some((*line, title))
        });
        let wanted = name.strip_suffix("~0").unwrap_or(name);
        structs.clone().find(|&(_, title)| title == wanted).ok_or_else(|| {
            let fix = match list(structs.map(|(_, title)| format!("`{title}`"))) {
                names if names.is_empty() => "check against its root, as it lists no struct".into(),
                names => format!("select one of {names}"),
            };
            let cause = format!("there is no struct named `{name}`");
            self.error(ErrorKind::NotFound, None, &cause, &fix)
        })
    }

    fn location(&self, line: u32) -> Location {
        Location { file: self.name.as_str().into(), line: Some(line) }
    }

    fn error(&self, kind: ErrorKind, line: Option<u32>, cause: &str, fix: &str) -> Error {
        Error::at(kind, &self.name, line, format_args!("{cause}\nfix: {fix}"))
    }

    fn invalid(&self, line: Option<u32>, cause: &str) -> Error {
        self.error(ErrorKind::Invalid, line, cause, REWRITE)
    }
}

struct Types<'a> {
    file: &'a File<'a>,
    rules: &'a str,
    list: TypeList,
    /// The index of the type of each spelling.
    done: HashMap<&'a str, usize>,
}

impl<'a> Types<'a> {
    fn add(&mut self, text: &'a str, line: u32, depth: usize) -> Result<usize, Error> {
        if !self.done.contains_key(text) && depth <= MAX_DEPTH {
            let ty = self.build(text, line, depth)?;
            self.done.insert(text, self.list.push(ty));
        }
        self.done.get(text).copied().filter(|&index| self.list.fits(index, depth)).ok_or_else(
            || {
                let cause = format!("types nest more than {MAX_DEPTH} levels deep");
                self.file.error(ErrorKind::Limit, Some(line), &cause, REWRITE)
            },
        )
    }

    fn build(&mut self, text: &'a str, line: u32, depth: usize) -> Result<Type, Error> {
        let file = self.file;
        let unknown = || {
            let cause = format!(
                "`{text:.80}` is no type under `{:.80}`, and no line declares it",
                self.rules
            );
            file.invalid(Some(line), &cause)
        };
        match file.declarations.get(text) {
            Some(&(line, Declaration::Struct { size })) => {
                return self.structure(text, (line, size), depth);
            }
            Some((_, Declaration::Enum { .. })) => {
                return self.enumeration(text).ok_or_else(unknown);
            }
            None => {}
        }
        if let Some(leaf) = self.leaf(text) {
            return Ok(leaf);
        }
        let (element, len, stride) = array(text).or_else(|| self.run(text)).ok_or_else(unknown)?;
        Ok(Type::Array { element: self.add(element, line, depth + 1)?, len, stride })
    }

    fn enumeration(&self, title: &str) -> Option<Type> {
        let entries = self.file.entries.get(title).into_iter().flatten();
        let variants = entries.filter_map(|(&name, (line, entry))| match *entry {
            Entry::Variant(value) => {
                Some(Constant { name, value: Some(value), file: &self.file.name, line: *line })
            }
            Entry::Field { .. } => None,
        });
        Some(Type::Enum(self.scalar(title)?, variants.collect()))
    }

    fn structure(
        &mut self,
        title: &str,
        (line, size): Stated<u64>,
        depth: usize,
    ) -> Result<Type, Error> {
        let file = self.file;
        let mut members = Vec::new();
        for (path, (line, entry)) in file.entries.get(title).into_iter().flatten() {
            let &Entry::Field { offset, ty } = entry else { continue };
            if OPAQUE.contains(&ty) && !file.declarations.contains_key(ty) {
                continue;
            }
            let ty = self.add(ty, *line, depth + 1)?;
            // A field of a flattened struct is listed by its path, and seen by its own name.
            let name = path.rsplit_once('.').map_or(*path, |(_, name)| name).into();
            members.push(Member { name, offset, ty, location: file.location(*line) });
        }
        members.sort_by_key(|member| member.offset);
        let name = title.split_once('~').map_or(title, |(name, _)| name).into();
        Ok(Type::Struct {
            name,
            members: members.into(),
            size,
            align: None,
            location: file.location(line),
        })
    }

    fn leaf(&self, text: &str) -> Option<Type> {
        let side = |digit: &str| digit.parse().ok().filter(|count| (2..=4).contains(count));
        if let Some(scalar) = self.scalar(text) {
            return Some(Type::Lanes(scalar, 1));
        }
        if text == "DevicePtr" {
            return Some(Type::Pointer { pointee: None, stride: None });
        }
        let (head, rest) = text.split_once('<')?;
        let (scalar, rest) = rest.split_once('>')?;
        let scalar = self.scalar(scalar)?;
        if rest.is_empty() {
            let lanes = if head == "atomic" { 1 } else { side(head.strip_prefix("vec")?)? };
            return Some(Type::Lanes(scalar, lanes));
        }
        let (columns, rows) = head.strip_prefix("mat")?.split_once('x')?;
        let stride = rest.strip_prefix("stride")?;
        let by_rows = stride.strip_suffix("row_major");
        Some(Type::Matrix {
            scalar,
            columns: side(columns)?,
            rows: side(rows)?,
            row_major: Some(by_rows.is_some()),
            stride: by_rows.unwrap_or(stride).parse().ok()?,
        })
    }

    /// The scalar that a number, a `bool` or an enum is stored as.
    fn scalar(&self, text: &str) -> Option<Scalar> {
        let name = match (self.file.declarations.get(text), text) {
            (Some((_, Declaration::Enum { repr })), _) => repr,
            (_, "bool") => {
                let rules = sets::ALL.iter().find(|rules| rules.name() == self.rules)?;
                if rules.size_of(Scalar::Bool) == 1 { "u8" } else { "u32" }
            }
            _ => text,
        };
        Scalar::ALL.into_iter().find(|&scalar| scalar != Scalar::Bool && scalar.name() == name)
    }

    /// Splits `N x T`, which is `N` scalars with nothing between them, as [`array`] does.
    fn run(&self, text: &'a str) -> Option<(&'a str, Option<u64>, u64)> {
        let (len, element) = text.split_once('x')?;
        let stride =
            if element == "DevicePtr" { 8 } else { self.scalar(element)?.host_size() as u64 };
        Some((element, Some(len.parse().ok()?), stride))
    }
}

/// Splits `array<T, N> stride S` into its element, length and stride.
fn array(text: &str) -> Option<(&str, Option<u64>, u64)> {
    let (inside, stride) = text.strip_prefix("array<")?.rsplit_once(">stride")?;
    // In an array with no length, the last comma is the element's, and no number follows it alone.
    let sized = inside.rsplit_once(',').and_then(|(ty, len)| Some((ty, Some(len.parse().ok()?))));
    let (element, len) = sized.unwrap_or((inside, None));
    Some((element, len, stride.parse().ok()?))
}
