//! Text that means the same in every build. Each result is also compared with clang's.

use super::show::show;

pub(super) const CASES: [(&str, &str); 24] = [
    ("#def\\\nine A 1 \\  \r\n2\nA B\\\nC // x \\\ny\nz", "1 2 BC z"),
    ("/* \n */ # /**/ define A /* \n */ 1\nA/**/A '/*' \"//\\\"\" A", "1 1 '/*' \"//\\\"\" 1"),
    (
        "#define A 1\nR\"x(A)\"\n#define A 2\n)x\" u8\"A\" L'A' A",
        "R\"x(A)\"\n#define A 2\n)x\" u8\"A\" L'A' 1",
    ),
    ("#define A 1\n1'0'A 0xE+A 1.A .5e-A 1+A", "1'0'A 0xE+A 1.A .5e-A 1 + 1"),
    ("#if 0\ndon't /*\n#else\na\n#endif", "a"),
    ("%:define J(a, b) a %:%: b\nJ(x, y) a<::b>", "xy a < :: b >"),
    ("#define A A B\n#define B A\n#define I(x) x\nI(I(A))", "A A"),
    ("#define F(a) a*G\n#define G(a) F(a)\nF(2)(9)", "2 * 9 * G"),
    ("#define F(a) [a]\n#define O F(O\nO)", "[ O ]"),
    ("#define F() 1\n#define G (a)\nF F\n() G F(  )", "F 1 ( a ) 1"),
    (
        "#define S(x) #x\n#define T(x) S(x)\n#define E\nS( a  +/**/\"\\n\" ) T(a E+b) S()",
        r#""a + \"\\n\"" "a +b" """#,
    ),
    (
        "#define J(a, b, c) a ## b ## c\n#define xy 1\nJ(x,,y) J(,,) J(<,<,=) J(p q,r,s t)",
        "1 <<= p qrs t",
    ),
    ("#define H # ## #\n#define S(x) #x\n#define T(x) S(x)\nT(a H b)", "\"a ## b\""),
    (
        "#define V(a, ...) a: __VA_ARGS__ #__VA_ARGS__\nV(1) V(1, (2, 3), 4)",
        "1 : \"\" 1 : ( 2 , 3 ) , 4 \"(2, 3), 4\"",
    ),
    ("#define V(a, r...) f(a, ##r)\nV(1) V(1,) V(1, 2)", "f ( 1 ) f ( 1 , ) f ( 1 , 2 )"),
    (
        "#define V(...) f(0 __VA_OPT__(, x##__VA_ARGS__))\n#define E\nV() V(E) V(1)",
        "f ( 0 ) f ( 0 ) f ( 0 , x1 )",
    ),
    (
        "#define V(a, ...) __VA_OPT__(p a ## a) ## q #__VA_OPT__(a  r)\nV(,1) V(z)",
        "p q \"r\" q \"\"",
    ),
    ("#define F(a, b) b a\nF(1,\n#if 0\n2\n#else\n3\n#endif\n)", "3 1"),
    (
        "#if -1 > 0u && (1 ? -1 : 0u) > 0 && -1 >> 1 == -1 && 'a' == 0x61 && 010 == 0b1'000\na\n#endif",
        "a",
    ),
    ("#if 1 ? 1 || 1 / 0 : 1 / 0\na\n#elif 1 / 0\n#endif\n#if not (1 and 0)\nb\n#endif", "a b"),
    (
        "#define A\n#undef B\n#define D defined(A)\n#ifdef B\n#elifndef A\n#elif D && !defined B\na\n#endif",
        "a",
    ),
    (
        "#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n_Pragma(\"pop_macro(\\\"A\\\")\") A",
        "A 1",
    ),
    (
        "#define L __LINE__\n\\\n L\n#line 70 \"b\"\nL __FILE__ __COUNTER__ __COUNTER__",
        "3 70 \"b\" 0 1",
    ),
    ("#\n#if 0\n#nonsense\n#error\n#if (\n#endif\n#endif\na # b", "a # b"),
];

#[test]
fn each_case_gives_what_the_standard_says() {
    for (text, expected) in CASES {
        assert_eq!(show(text), expected, "{text}");
    }
}

#[test]
fn pragmas_come_through_in_order() {
    let text = "#define N 2\n#define P(x) _Pragma(#x)\n#define I(x) x\n\
                a\n#pragma pack(push, N)\nI(b P(pack(pop)) c) __pragma(pack(4))\n#pragma other N";
    assert_eq!(show(text), "a <pack ( push , 2 )> b <pack ( pop )> c <pack ( 4 )> <other N>");
}
