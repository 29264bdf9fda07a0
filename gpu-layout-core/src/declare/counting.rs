//! Asserts that a struct which is written by hand hides no further member in its padding.

use super::assertions::{Subject, assertion};
use super::probes::Probes;
use super::spelled::Members;
use crate::layout::{Field, Footprint, round_up};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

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

const MOST_EMPTY_BASES: usize = 2;

/// How many scalars may fill one gap.
const MOST_SCALARS: usize = 16;

/// The bytes before a member, or after the last one.
struct Gap {
    start: usize,
    end: usize,
    /// How many members of any type may stand here as padding.
    fillers: usize,
}

impl Gap {
    /// Whether a member could hide here.
    fn is_implicit(&self) -> bool {
        self.fillers == 0 && self.start < self.end
    }

    /// How many members may stand here if all are scalars.
    fn scalars(&self) -> usize {
        if self.fillers == 0 { 0 } else { (self.end - self.start).min(MOST_SCALARS) }
    }
}

/// The gap before each member and after the last. `fields` are in offset order.
///
/// Each `pad` in a gap allows one filler. So does a gap without any, if attributes make it.
fn gaps(members: &Members, fields: &[Field], room: Footprint) -> Vec<Gap> {
    let ends = members.iter().map(|(member, spelled)| member.offset + spelled.room.size);
    let nexts = members.iter().map(|(member, spelled)| (member.offset, spelled.room.align));
    let mut pads = fields.iter().filter(|field| field.is_pad()).map(Field::offset).peekable();
    let gap = |(start, (end, align))| {
        let before_end = core::iter::from_fn(|| pads.next_if(|&pad| pad < end));
        let pads = before_end.filter(|&pad| pad >= start).count();
        Gap { start, end, fillers: pads.max(usize::from(round_up(start, align) < end)) }
    };
    [0].into_iter().chain(ends).zip(nexts.chain([(room.size, room.align)])).map(gap).collect()
}

impl Probes<'_> {
    /// Asserts that no member hides in an implicit gap of a struct that takes `room`.
    pub fn count(
        &mut self,
        subject: &Subject,
        members: &Members,
        fields: &[Field],
        room: Footprint,
    ) -> String {
        let (Subject { ty, path }, count) = (subject, members.len());
        let gaps = gaps(members, fields, room);
        let is_sized = members.iter().all(|(_, spelled)| spelled.is_sized());
        // C has no array of a struct without a size.
        if count == 0 || !gaps.iter().any(Gap::is_implicit) || self.is_c() && !is_sized {
            return String::new();
        }
        let c = self.c;
        let message = format!(
            "{path} must have no more than {count} members, and no base or anonymous struct that holds \
             several; a member that is padding needs a #[gpu(pad)] field in Rust"
        );
        let assert = |condition: String| assertion(c, &condition, &message);
        let most = count + gaps.iter().map(|gap| gap.scalars().max(gap.fillers)).sum::<usize>();
        let Some(cpp) = c.cpp else {
            self.define_elements(most);
            let text: String = neighbours(ty, members, &gaps, most).map(assert).collect();
            return format!("#if __clang_major__ >= 17\n{text}#endif\n");
        };

        self.define("steps", STEPS);
        self.define_elements(MOST_EMPTY_BASES + most);
        let steps = self.steps(subject, members, &gaps).join(", ");
        let walk = format!("gpu_layout::walk<{ty}, 0, {steps}>");
        let walk_if = |can_count: String| {
            assert(format!(
                "!{can_count} || bool(gpu_layout::provided<{can_count}, {walk}>::value)"
            ))
        };
        if !is_sized || most != count || !cpp.has_structured_bindings {
            return walk_if(format!("__is_aggregate({ty})"));
        }
        // Braces cannot count the members of a struct that has a constructor, or needs one called.
        let binds = format!("binds_{count}");
        let names: Vec<_> = (0..count).map(|index| format!("m{index}")).collect();
        self.define(&binds, &BINDS.replace("NAME", &binds).replace("MEMBERS", &names.join(", ")));
        walk_if(format!("gpu_layout::braced<{ty}>::value"))
            + &assert(format!("gpu_layout::{binds}<{ty}>(nullptr)"))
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
}

/// In C, the condition for each implicit gap that the members around it are neighbours.
///
/// Each value that finds no member starts another element. `{}` suits any type since C23.
fn neighbours(
    ty: &str,
    members: &Members,
    gaps: &[Gap],
    most: usize,
) -> impl Iterator<Item = String> {
    let length = move |index: usize| match members.get(index) {
        Some((member, _)) => format!(
            "sizeof((__typeof__((void)0, *({ty} *)0)[]){{[0].{} = {{}}, gpu_layout_skip_{most}}}) / sizeof({ty})",
            member.name
        ),
        None => (most + 2).to_string(),
    };
    let implicit = (1..gaps.len()).filter(|&index| gaps[index].is_implicit());
    implicit.map(move |index| format!("{} + 1 == {}", length(index - 1), length(index)))
}
