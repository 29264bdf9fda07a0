//! Asks a compiler about a type whose declaration we cannot see: with templates in C++, and with
//! clang's built-ins in OpenCL.
//!
//! The templates need no header, since NVRTC and hipRTC have none, and nothing that Metal lacks:
//! no base classes and no static members. No name in them is in capitals, as a macro `N` would be.

use super::assertions::{Subject, assertion, offset_of};
use super::names::identifier;
use super::structs::Members;
use super::writer::Writer;
use crate::declare::syntax::Syntax;
use crate::layout::{Language, Scalar, Variant};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

const BASICS: &str = "\
typedef decltype(sizeof(0)) size_t;
struct none {};
template <typename One, typename Other> struct same { enum : bool { value = false }; };
template <typename One> struct same<One, One> { enum : bool { value = true }; };
template <bool, typename One, typename Other> struct pick { typedef One type; };
template <typename One, typename Other> struct pick<false, One, Other> { typedef Other type; };
template <bool> struct when {};
template <> struct when<true> { typedef void type; };
template <typename Type> struct no_const { typedef Type type; };
template <typename Type> struct no_const<const Type> { typedef Type type; };
template <typename Type> struct no_volatile { typedef Type type; };
template <typename Type> struct no_volatile<volatile Type> { typedef Type type; };
template <typename Type> using bare = typename no_const<typename no_volatile<Type>::type>::type;
template <typename Type> struct element { typedef none type; };
template <typename Type> struct element<Type[]> { typedef Type type; };
template <typename Type, size_t length> struct element<Type[length]> { typedef Type type; };
template <typename Type> struct innermost { typedef Type type; };
template <typename Type, size_t length> struct innermost<Type[length]> {
    typedef typename innermost<Type>::type type;
};
template <typename Type> struct pointee { typedef none type; };
// One spelling for all types that hold the same scalars in the same way.
template <typename Type, typename = void> struct plain { typedef Type type; };
template <typename Type, size_t length> struct plain<Type[length]> { typedef typename plain<Type>::type type[length]; };
// Compilers disagree on the sign of an enum, so it fits either integer of its size.
template <size_t> struct enumeration {};
template <typename Type> struct plain<Type, typename when<__is_enum(Type)>::type> {
    typedef enumeration<sizeof(Type)> type;
};
template <typename One, typename Other> struct fits { enum : bool { value = same<One, Other>::value }; };
template <typename One, typename Other, size_t length> struct fits<One[length], Other[length]> {
    enum : bool { value = fits<One, Other>::value };
};
template <typename Type, typename... Others> struct one_of { enum : bool { value = false }; };
template <typename Type, typename One, typename... Others> struct one_of<Type, One, Others...> {
    enum : bool {
        value = bool(fits<typename plain<Type>::type, typename plain<One>::type>::value)
            || bool(one_of<Type, Others...>::value)
    };
};
";

const INTEGERS: [Scalar; 8] = {
    use Scalar::{I8, I16, I32, I64, U8, U16, U32, U64};
    [I8, U8, I16, U16, I32, U32, I64, U64]
};

const METAL_SYNONYMS: &str = "template <> struct plain<signed char> { typedef char type; };\n";

const CUDA_SYNONYMS: &str = "\
template <> struct plain<char> { typedef pick<(char(-1) < 1), signed char, unsigned char>::type type; };
template <> struct plain<long> { typedef pick<sizeof(long) == 8, long long, int>::type type; };
template <> struct plain<unsigned long> {
    typedef pick<sizeof(long) == 8, unsigned long long, unsigned int>::type type;
};
";

/// A struct is a vector only if it holds nothing but its lanes.
///
/// A value of a lane's type goes on into anonymous structs and bases, so `anything` finds whatever
/// follows three lanes.
const LANES: &str = "\
#ifdef __CUDACC_RTC__
#define gpu_layout_device __device__
#else
#define gpu_layout_device
#endif
struct anything { template <typename Type> gpu_layout_device operator Type() const; };
template <typename Type, typename Lane, typename = void, typename... More> struct takes_lanes {
    enum : bool { value = false };
};
template <typename Type, typename Lane, typename... More>
struct takes_lanes<Type, Lane, decltype(void(Type{Lane(), Lane(), Lane(), More()...})), More...> {
    enum : bool { value = __is_aggregate(Type) };
};
template <typename Type, typename Lane, size_t count, bool = sizeof(Type) == count * sizeof(Lane)>
struct only_lanes { enum : bool { value = true }; };
template <typename Type, typename Lane, size_t count> struct only_lanes<Type, Lane, count, false> {
    enum : bool {
        value = count == 3 && sizeof(Type) == 4 * sizeof(Lane) && bool(takes_lanes<Type, Lane>::value)
            && !takes_lanes<Type, Lane, void, anything>::value
    };
};
template <typename Type> struct lanes { enum : size_t { value = has_z<Type>::value ? 3 + has_w<Type>::value : 2 }; };
template <typename Type> struct plain<Type, typename when<bool(has_x<Type>::value) && bool(has_y<Type>::value)
    && bool(only_lanes<Type, bare<decltype(Type::x)>, lanes<Type>::value>::value)>::type> {
    typedef typename plain<decltype(Type::x)>::type type[lanes<Type>::value];
};
";

/// `vectors` is a spelling of a matrix, which fits any struct of nothing but that many vectors.
const VECTORS: &str = "\
template <typename Vector, size_t count> struct vectors {};
template <typename Vector> struct exactly {
    template <typename Type, typename = typename when<one_of<Type, Vector>::value>::type>
    gpu_layout_device operator Type() const;
};
template <typename Type, typename Probe, size_t count, typename = void, typename... Probes> struct takes {
    enum : bool { value = false };
};
template <typename Type, typename Probe, size_t count, typename... Probes>
struct takes<Type, Probe, count, typename when<count != 0>::type, Probes...> {
    enum : bool { value = takes<Type, Probe, count - 1, void, Probe, Probes...>::value };
};
template <typename Type, typename Probe, typename... Probes>
struct takes<Type, Probe, 0, decltype(void(Type{Probes()...})), Probes...> {
    enum : bool { value = __is_class(Type) && __is_aggregate(Type) };
};
template <typename Type, typename Vector, size_t count> struct fits<Type, vectors<Vector, count>> {
    enum : bool {
        value = bool(takes<Type, exactly<Vector>, count>::value) && !takes<Type, exactly<Vector>, count + 1>::value
    };
};
";

/// The result has one byte for an address that the host can make, and two for any other.
const SPACES: &str = "\
char __attribute__((overloadable)) gpu_layout_space(ulong);
char __attribute__((overloadable)) gpu_layout_space(const volatile __global void *);
char __attribute__((overloadable)) gpu_layout_space(const volatile __constant void *);
short __attribute__((overloadable)) gpu_layout_space(const volatile __local void *);
short __attribute__((overloadable)) gpu_layout_space(const volatile __private void *);
#if __OPENCL_C_VERSION__ == 200 || defined(__opencl_c_generic_address_space)
char __attribute__((overloadable)) gpu_layout_space(const volatile __generic void *);
#endif
";

/// Matches the elements of an aggregate, which are its bases and members, with a list of steps.
///
/// `at` asks whether a probe can initialise an element, and `braces` whether `{}` or `{{}, {}}` can.
/// A probe that does not convert to an element goes on to that element's own first one. So `larger`
/// looks through arrays, and finds a base or anonymous struct that holds more than one member.
const STEPS: &str = "\
template <typename Type, size_t index, typename Probe, typename = void> struct at { enum : bool { value = false }; };
template <typename Type, size_t index, size_t count, typename = void> struct braces { enum : bool { value = false }; };
template <typename Type, typename = void> struct braced { enum : bool { value = false }; };
template <typename Type> struct braced<Type, decltype(void(Type{}))> { enum : bool { value = __is_aggregate(Type) }; };
template <size_t size> struct larger {
    template <typename Type, typename = typename when<(sizeof(Type) > size)>::type>
    gpu_layout_device operator Type() const;
};
template <typename Member> struct like {
    template <typename Type, typename = typename when<bool(same<Type, typename innermost<Member>::type>::value)
        || !same<typename pointee<typename innermost<Member>::type>::type, none>::value
        || ((__is_class(Type) || __is_union(Type)) && sizeof(Type) == sizeof(Member))>::type>
    gpu_layout_device operator Type() const;
};
template <typename Derived> struct empty_base {
    template <typename Type, typename = typename when<__is_empty(Type) && __is_base_of(Type, Derived)>::type>
    gpu_layout_device operator Type() const;
};
template <typename Member> struct holder { Member value; };
template <size_t index, typename Member> struct member {};
template <typename... Members> struct run {};
template <size_t most> struct bases {};
template <size_t start, size_t end, size_t most, size_t most_scalars> struct gap {};
template <size_t size, size_t most> struct fillers {};
template <size_t start, size_t end, size_t most> struct scalars {};
template <bool...> struct bools {};
// No probe converts to a type that cannot be copied, such as an atomic.
template <typename Type, size_t first, typename Member> struct holds;
template <typename Type, size_t first, size_t index, typename Member> struct holds<Type, first, member<index, Member>> {
    enum : bool {
        value = !at<Type, first + index, larger<sizeof(Member)>>::value && bool(braces<Type, first + index, 0>::value)
            && (bool(at<Type, first + index, like<Member>>::value) || !at<holder<Member>, 0, like<Member>>::value)
    };
};
template <typename Type, size_t index, typename... Steps> struct walk {
    enum : bool { value = !braces<Type, index, 0>::value && !at<Type, index, anything>::value };
};
// Aliases add nothing to the depth of instantiation, which compilers limit.
struct failure { enum : bool { value = false }; };
template <bool is_met, typename Walk> using provided = typename pick<is_met, Walk, failure>::type;
template <typename One, typename Other> using either = typename pick<One::value, One, Other>::type;
// An array without a length.
template <typename Type, size_t index> struct walk<Type, index, none> {
    enum : bool { value = !braces<Type, index + 1, 0>::value };
};
template <typename Type, size_t index, typename... Members, typename... Steps>
struct walk<Type, index, run<Members...>, Steps...> {
    typedef same<bools<true, holds<Type, index, Members>::value...>, bools<holds<Type, index, Members>::value..., true>> all;
    enum : bool { value = provided<all::value, walk<Type, index + sizeof...(Members), Steps...>>::value };
};
template <typename Type, size_t index, size_t most, typename... Steps> struct walk<Type, index, bases<most>, Steps...> {
    typedef provided<most != 0 && bool(at<Type, index, empty_base<Type>>::value) && !at<Type, index, larger<1>>::value,
        walk<Type, index + 1, bases<most - (most != 0)>, Steps...>> more;
    enum : bool { value = either<walk<Type, index, Steps...>, more>::value };
};
template <typename Type, size_t index, size_t size, size_t most, typename... Steps>
struct walk<Type, index, fillers<size, most>, Steps...> {
    typedef provided<most != 0 && bool(braces<Type, index, 0>::value) && !at<Type, index, larger<size>>::value,
        walk<Type, index + 1, fillers<size, most - (most != 0)>, Steps...>> more;
    enum : bool { value = either<walk<Type, index, Steps...>, more>::value };
};
template <typename Type, size_t index, size_t start, size_t end, size_t most, typename... Steps>
struct walk<Type, index, scalars<start, end, most>, Steps...> {
    enum : size_t {
        size = at<Type, index, larger<4>>::value ? 8 : at<Type, index, larger<2>>::value ? 4
            : at<Type, index, larger<1>>::value ? 2 : 1,
        next = (start + size - 1) / size * size + size
    };
    typedef provided<most != 0 && size_t(next) <= end && bool(braces<Type, index, 0>::value)
            && !braces<Type, index, 2>::value && !at<Type, index, larger<8>>::value,
        walk<Type, index + 1, scalars<next, end, most - (most != 0)>, Steps...>> more;
    enum : bool { value = either<walk<Type, index, Steps...>, more>::value };
};
template <typename Type, size_t index, size_t start, size_t end, size_t most, size_t most_scalars, typename... Steps>
struct walk<Type, index, gap<start, end, most, most_scalars>, Steps...> {
    enum : bool {
        value = either<walk<Type, index, fillers<end - start, most>, Steps...>,
            walk<Type, index, scalars<start, end, most_scalars>, Steps...>>::value
    };
};
";

/// The questions about the element at `INDEX`.
const ELEMENT: &str = "\
template <typename Type, typename Probe> struct at<Type, INDEX, Probe, decltype(void(Type{gpu_layout_skip_INDEX Probe()}))> { enum : bool { value = true }; };
template <typename Type> struct braces<Type, INDEX, 0, decltype(void(Type{gpu_layout_skip_INDEX {}}))> { enum : bool { value = true }; };
template <typename Type> struct braces<Type, INDEX, 2, decltype(void(Type{gpu_layout_skip_INDEX {{}, {}}}))> { enum : bool { value = true }; };
";

const MOST_EMPTY_BASES: usize = 2;

/// How many scalars may fill one gap.
const MOST_SCALARS: usize = 16;

/// The bytes before a member, or after the last one.
pub(super) struct Gap {
    pub start: usize,
    pub end: usize,
    /// How many members of any type may stand here as padding.
    pub fillers: usize,
}

impl Gap {
    /// Whether a member could hide here.
    pub fn is_implicit(&self) -> bool {
        self.fillers == 0 && self.start < self.end
    }

    /// How many members may stand here if all are scalars.
    fn scalars(&self) -> usize {
        if self.fillers == 0 { 0 } else { (self.end - self.start).min(MOST_SCALARS) }
    }
}

/// A function that compiles only if braces can count the members of `Type`, or it has as many members as it names.
///
/// hipRTC reads C++14, to which clang adds these features of C++17.
const BINDS: &str = "\
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored \"-Wc++17-extensions\"
#endif
template <typename Type>
gpu_layout_device constexpr bool NAME(Type *value) {
#if defined(__cpp_structured_bindings) || defined(__clang__)
    if constexpr (!braced<Type>::value) {
        if (value) { [[maybe_unused]] auto &[MEMBERS] = *value; }
    }
    return !value;
#else
    return !value && (!__is_aggregate(Type) || braced<Type>::value);
#endif
}
#ifdef __clang__
#pragma clang diagnostic pop
#endif
";

/// A template whose `value` says whether the type `Type` meets one of the conditions that follow it.
fn predicate(name: &str) -> String {
    format!(
        "template <typename Type, typename = void> struct {name} {{ enum : bool {{ value = false }}; }};\n"
    )
}

/// `void` is a type that is `void` if `Type` meets the condition, and else is not valid.
fn condition(name: &str, void: &str) -> String {
    format!(
        "template <typename Type> struct {name}<Type, {void}> {{ enum : bool {{ value = true }}; }};\n"
    )
}

/// Turns `RayMiss` into `RAY_MISS`.
fn shouted(name: &str) -> String {
    let mut text = String::new();
    for (before, letter) in " ".chars().chain(name.chars()).zip(name.chars()) {
        if letter.is_uppercase() && (before.is_lowercase() || before.is_numeric()) {
            text.push('_');
        }
        text.extend(letter.to_uppercase());
    }
    text
}

/// The questions about types in one file.
pub(super) struct Probes<'a> {
    pub file: &'a mut Writer,
}

impl<'a> Probes<'a> {
    pub fn new(file: &'a mut Writer) -> Self {
        let (language, mut probes) = (file.language, Self { file });
        if language == Language::OpenCl {
            return probes;
        }
        let (spaces, synonyms): (&[&str], _) = match language {
            Language::Msl => (&["device ", "constant "], METAL_SYNONYMS),
            _ => (&[""], CUDA_SYNONYMS),
        };
        let mut text = format!("{BASICS}{synonyms}");
        for (space, restrict) in
            spaces.iter().flat_map(|space| [(space, ""), (space, "__restrict")])
        {
            text += &format!(
                "template <typename Type> struct pointee<{space}Type *{restrict}> {{ typedef bare<Type> type; }};\n"
            );
        }
        for scalar in INTEGERS {
            let name = language.scalar(scalar);
            text += &format!(
                "template <> struct fits<enumeration<sizeof({name})>, {name}> {{ enum : bool {{ value = true }}; }};\n"
            );
        }
        // A struct of `x`, `y` and so on is a vector, as CUDA's own are.
        for (index, lane) in [(0, "x"), (1, "y"), (2, "z"), (3, "w")] {
            let (name, offset_of) = (format!("has_{lane}"), offset_of(language));
            text += &predicate(&name);
            text += &condition(
                &name,
                &format!(
                    "typename when<bool(same<decltype(Type::{lane}), decltype(Type::x)>::value)\n    \
                     && {offset_of}(Type, {lane}) == {index} * sizeof(Type::x)>::type"
                ),
            );
        }
        probes.file.define_offsetof();
        probes.define("basics", &(text + LANES + VECTORS));
        probes
    }

    /// Adds definitions, once in this file and in all that are included with it.
    fn define(&mut self, name: &str, text: &str) {
        let guard = format!("GPU_LAYOUT_{name}");
        let (open, close) =
            if self.is_c() { ("", "") } else { ("namespace gpu_layout {\n", "}\n") };
        if self.file.claim_text(&guard, text) {
            self.file
                .item(&format!("#ifndef {guard}\n#define {guard}\n{open}{text}{close}#endif\n"));
        }
    }

    fn is_c(&self) -> bool {
        self.file.language == Language::OpenCl
    }

    pub fn member(&self, Subject { ty, path }: &Subject, name: &str) -> Subject {
        let ty = if self.is_c() {
            format!("__typeof__((({ty} *)0)->{name})")
        } else {
            format!("gpu_layout::bare<decltype({ty}::{name})>")
        };
        Subject { ty, path: format!("{path}.{name}") }
    }

    /// The type of an array's elements, and the condition that `array` is one.
    pub fn element(&self, array: &Subject) -> (Subject, String) {
        self.inside(array, "element", "[]")
    }

    /// The type behind a pointer, and the condition that `pointer` is one.
    pub fn pointee(&self, pointer: &Subject) -> (Subject, String) {
        self.inside(pointer, "pointee", " *")
    }

    fn inside(&self, outer: &Subject, template: &str, suffix: &str) -> (Subject, String) {
        let path = format!("{}[0]", outer.path);
        if self.is_c() {
            let ty = format!("__typeof__((*({} *)0)[0])", outer.ty);
            let condition = self.is(outer, &[&format!("{ty}{suffix}")]);
            return (Subject { ty, path }, condition);
        }
        let ty = format!("gpu_layout::{template}<{}>::type", outer.ty);
        let condition = format!("!gpu_layout::same<{ty}, gpu_layout::none>::value");
        (Subject { ty, path }, condition)
    }

    /// The condition that it is a pointer to anything.
    pub fn is_pointer(&self, subject: &Subject) -> String {
        if self.is_c() {
            // The class of pointers, and of arrays, which the comma turns into pointers.
            let value = format!("*({} *)0", subject.ty);
            let is_unchanged = self.is(subject, &[&format!("__typeof__((void)0, {value})")]);
            return format!("(__builtin_classify_type({value}) == 5 && {is_unchanged})");
        }
        self.pointee(subject).1
    }

    /// Asserts that an address is one of device memory. In C++, [`Self::pointee`] sees to that.
    pub fn address_space(&mut self, Subject { ty, path }: &Subject) -> String {
        if !self.is_c() {
            return String::new();
        }
        self.define("spaces", SPACES);
        assertion(
            self.file.language,
            &format!("sizeof(gpu_layout_space(*({ty} *)0)) == 1"),
            &format!("{path} must point to __global or __constant memory"),
        )
    }

    /// The condition that it is one of the types `others`, under any name.
    pub fn is(&self, Subject { ty, .. }: &Subject, others: &[&str]) -> String {
        if self.is_c() {
            let is_other = |other| format!("__builtin_types_compatible_p({ty}, {other})");
            others.iter().map(is_other).collect::<Vec<_>>().join(" || ")
        } else {
            format!("bool(gpu_layout::one_of<{ty}, {}>::value)", others.join(", "))
        }
    }

    /// The condition that it is the very type of `other`, and not only one of the same scalars.
    pub fn is_same(&self, subject: &Subject, other: &Subject) -> String {
        if self.is_c() {
            return self.is(subject, &[&other.ty]);
        }
        format!("bool(gpu_layout::same<{}, {}>::value)", subject.ty, other.ty)
    }

    /// Defines the macros `gpu_layout_skip_0` to `gpu_layout_skip_{last}`, which are so many `{},`.
    fn define_elements(&mut self, last: usize) {
        for index in 0..=last {
            let before =
                index.checked_sub(1).map(|index| format!(" gpu_layout_skip_{index} {{}},"));
            let mut text =
                format!("#define gpu_layout_skip_{index}{}\n", before.unwrap_or_default());
            if !self.is_c() {
                text += &ELEMENT.replace("INDEX", &index.to_string());
            }
            self.define(&format!("element_{index}"), &text);
        }
    }

    /// Asserts that no member hides in an implicit gap. `gaps` has one more item than `members`.
    pub fn count(&mut self, subject: &Subject, members: &Members, gaps: &[Gap]) -> String {
        let (Subject { ty, path }, language) = (subject, self.file.language);
        let count = members.len();
        let message = format!(
            "{path} must have no more than {count} members, and no base or anonymous struct that holds \
             several; a member that is padding needs a #[gpu(pad)] field in Rust"
        );
        let most = count + gaps.iter().map(|gap| gap.scalars().max(gap.fillers)).sum::<usize>();
        let is_sized = members.iter().all(|(_, spelled)| spelled.is_sized());
        if self.is_c() {
            // C has no array of a struct without a size.
            if !is_sized {
                return String::new();
            }
            // Each value that finds no member starts another element. `{}` suits any type since C23.
            self.define_elements(most);
            let own = format!("__typeof__((void)0, *({ty} *)0)");
            let length = |index: usize| match members.get(index) {
                Some((member, _)) => format!(
                    "sizeof(({own}[]){{[0].{} = {{}}, gpu_layout_skip_{most}}}) / sizeof({ty})",
                    member.name
                ),
                None => (most + 2).to_string(),
            };
            let implicit = (1..=count).filter(|&index| gaps[index].is_implicit());
            let are_neighbours = |index| format!("{} + 1 == {}", length(index - 1), length(index));
            let text: String = implicit
                .map(|index| assertion(language, &are_neighbours(index), &message))
                .collect();
            return format!("#if __clang_major__ >= 17\n{text}#endif\n");
        }

        self.define("steps", STEPS);
        self.define_elements(MOST_EMPTY_BASES + most);
        let steps = self.steps(subject, members, gaps);
        let is_exact = is_sized && most == count && language != Language::Msl;
        let can_count = if is_exact {
            format!("gpu_layout::braced<{ty}>::value")
        } else {
            format!("__is_aggregate({ty})")
        };
        let walk = format!("gpu_layout::walk<{ty}, 0, {}>", steps.join(", "));
        let condition =
            format!("!{can_count} || bool(gpu_layout::provided<{can_count}, {walk}>::value)");
        let mut text = assertion(language, &condition, &message);
        if is_exact {
            // Braces cannot count the members of a struct that has a constructor, or needs one called.
            let binds = format!("binds_{count}");
            let names: Vec<_> = (0..count).map(|index| format!("m{index}")).collect();
            self.define(
                &binds,
                &BINDS.replace("NAME", &binds).replace("MEMBERS", &names.join(", ")),
            );
            let binds = format!("gpu_layout::{binds}<{ty}>(nullptr)");
            text += &assertion(language, &binds, &message);
        }
        text
    }

    /// Lists a struct's elements for `walk`: runs of members, and the gaps that may have fillers.
    fn steps(&self, subject: &Subject, members: &Members, gaps: &[Gap]) -> Vec<String> {
        let mut steps = Vec::from([format!("gpu_layout::bases<{MOST_EMPTY_BASES}>")]);
        let mut run = Vec::new();
        for (index, gap @ Gap { start, end, fillers }) in gaps.iter().enumerate() {
            let sized = members.get(index).filter(|(_, spelled)| spelled.is_sized());
            if (*fillers > 0 || sized.is_none()) && !run.is_empty() {
                steps.push(format!("gpu_layout::run<{}>", run.join(", ")));
                run.clear();
            }
            if *fillers > 0 {
                steps
                    .push(format!("gpu_layout::gap<{start}, {end}, {fillers}, {}>", gap.scalars()));
            }
            let Some((member, _)) = sized else {
                steps.extend((index < members.len()).then(|| "gpu_layout::none".into()));
                break;
            };
            let ty = self.member(subject, &member.name).ty;
            run.push(format!("gpu_layout::member<{}, {ty}>", run.len()));
        }
        steps
    }

    /// Asserts that an enum, or an array's, has `variant` under a usual name. An integer passes.
    ///
    /// C has no way to ask whether a name is declared, so OpenCL asserts nothing.
    pub fn enumerator(&mut self, subject: &Subject, owner: &str, variant: &Variant) -> String {
        if self.is_c() {
            return String::new();
        }
        let (Subject { ty, path }, language) = (subject, self.file.language);
        let ty = format!("gpu_layout::innermost<{ty}>::type");
        let Variant { name, value, .. } = variant;
        let prefixed = format!("{owner}_{name}");
        let (joined, loud) = (format!("{owner}{name}"), [shouted(name), shouted(&prefixed)]);
        let mut names = Vec::new();
        for name in [*name, &prefixed, &joined, &loud[0], &loud[1]] {
            let name = identifier(name, language, |_| false);
            names.extend((!names.contains(&name)).then_some(name));
        }

        let probe = format!("{}_is_{:x}", names[1].trim_end_matches('_'), *value as u64);
        let wide = if language == Language::Msl { "ulong" } else { "unsigned long long" };
        let mut text = predicate(&probe);
        for name in &names {
            let holds = format!("({wide})Type::{name} == {}u", *value as u64);
            let found = condition(&probe, &format!("typename when<{holds}>::type"));
            text += &format!("#ifndef {name}\n{found}#endif\n");
        }
        self.define(&probe, &text);
        assertion(
            language,
            &format!("!__is_enum({ty}) || bool(gpu_layout::{probe}<{ty}>::value)"),
            &format!("the enum of {path} must have the value {value}, as {}", names.join(" or ")),
        )
    }
}
