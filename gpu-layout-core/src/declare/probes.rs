//! Asks a compiler about a type whose declaration we cannot see: with templates in C++, and with
//! clang's built-ins in OpenCL.
//!
//! The templates need no header, since NVRTC and hipRTC have none, and nothing that Metal lacks:
//! no base classes and no static members. No name in them is in capitals, as a macro `N` would be.

use super::assertions::{Subject, assertion};
use super::names::identifier;
use super::writer::Writer;
use crate::language::syntax::{CFamily, Cpp};
use crate::layout::{Scalar, Variant};
use alloc::format;
use alloc::string::String;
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
    file: &'a mut Writer,
    pub c: &'static CFamily,
}

impl<'a> Probes<'a> {
    pub fn new(file: &'a mut Writer, c: &'static CFamily) -> Self {
        let (syntax, mut probes) = (file.syntax, Self { file, c });
        let Some(Cpp { spaces, plain_integers, .. }) = c.cpp else { return probes };
        let mut text = format!("{BASICS}{plain_integers}");
        for (space, restrict) in
            spaces.iter().flat_map(|space| [(space, ""), (space, "__restrict")])
        {
            text += &format!(
                "template <typename Type> struct pointee<{space}Type *{restrict}> {{ typedef bare<Type> type; }};\n"
            );
        }
        let integers = Scalar::ALL.into_iter().filter(|it| !it.is_float() && *it != Scalar::Bool);
        for name in integers.map(|scalar| syntax.scalar(scalar)) {
            text += &format!(
                "template <> struct fits<enumeration<sizeof({name})>, {name}> {{ enum : bool {{ value = true }}; }};\n"
            );
        }
        // A struct of `x`, `y` and so on is a vector, as CUDA's own are.
        for (index, lane) in [(0, "x"), (1, "y"), (2, "z"), (3, "w")] {
            let (name, offset_of) = (format!("has_{lane}"), c.offset_of);
            text += &predicate(&name);
            text += &condition(
                &name,
                &format!(
                    "typename when<bool(same<decltype(Type::{lane}), decltype(Type::x)>::value)\n    \
                     && {offset_of}(Type, {lane}) == {index} * sizeof(Type::x)>::type"
                ),
            );
        }
        probes.file.define_offsetof(c);
        probes.define("basics", &(text + LANES + VECTORS));
        probes
    }

    /// Adds definitions, once in this file and in all that are included with it.
    pub fn define(&mut self, name: &str, text: &str) {
        let guard = format!("GPU_LAYOUT_{name}");
        let (open, close) =
            if self.is_c() { ("", "") } else { ("namespace gpu_layout {\n", "}\n") };
        let text = format!("#ifndef {guard}\n#define {guard}\n{open}{text}{close}#endif\n");
        self.file.item_once(&guard, &text);
    }

    pub fn is_c(&self) -> bool {
        self.c.cpp.is_none()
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
            self.c,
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

    /// Asserts that an enum, or an array's, has `variant` under a usual name. An integer passes.
    ///
    /// C has no way to ask whether a name is declared, so OpenCL asserts nothing.
    pub fn enumerator(&mut self, subject: &Subject, owner: &str, variant: &Variant) -> String {
        if self.is_c() {
            return String::new();
        }
        let (Subject { ty, path }, syntax) = (subject, self.file.syntax);
        let ty = format!("gpu_layout::innermost<{ty}>::type");
        let Variant { name, value, .. } = variant;
        let prefixed = format!("{owner}_{name}");
        let (joined, loud) = (format!("{owner}{name}"), [shouted(name), shouted(&prefixed)]);
        let mut names = Vec::new();
        for name in [*name, &prefixed, &joined, &loud[0], &loud[1]] {
            let name = identifier(name, syntax, |_| false);
            names.extend((!names.contains(&name)).then_some(name));
        }

        let probe = format!("{}_is_{:x}", names[1].trim_end_matches('_'), *value as u64);
        let wide = syntax.scalar(Scalar::U64);
        let mut text = predicate(&probe);
        for name in &names {
            let holds = format!("({wide})Type::{name} == {}u", *value as u64);
            let found = condition(&probe, &format!("typename when<{holds}>::type"));
            text += &format!("#ifndef {name}\n{found}#endif\n");
        }
        self.define(&probe, &text);
        assertion(
            self.c,
            &format!("!__is_enum({ty}) || bool(gpu_layout::{probe}<{ty}>::value)"),
            &format!("the enum of {path} must have the value {value}, as {}", names.join(" or ")),
        )
    }
}
