use super::*;

const SEED: &str = "#define N 4 \n #include \"pasted.wgsl\" \n #import lib :: { Light as L , K } \n
    import super :: lib :: { K as J } ; const M : u32 = #{N}u * ( K + constants :: C ) ;
    alias Row = array < vec3 < f32 > , M > ; @ if ( A ) { override O = 1 ; }
    struct S { @ align ( 16 ) a : Row , \n #ifdef A \n b : L , \n #elif N > 2 && ! defined ( B ) \n
    b : P , \n #else \n #endif \n @ if ( A ) @ size ( 32 ) c : mat2x2 < f16 > , @ else c : u32 , }
    @ group ( 0 ) @ binding ( J ) var < storage , read_write > all : array < S > ;
    @ group ( 1 ) @ binding ( 0 ) var image : binding_array < texture_2d < f32 > , 2 > ;
    var < immediate > push : lib :: Light ; /* a /* b */ */
    @ compute @ workgroup_size ( N , 1 ) fn main ( ) { let x = all [ 0 ] . c ; } // é \n";

const EXTRA: [&str; 12] =
    ["\"", "#", "#{", "\\", "\r", "\u{2028}", "\0", "0xffffffff", "-", "*", "#undef", "#import"];

/// Xorshift, so that a failure can be repeated.
struct Random(u64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 % end as u64) as usize
    }
}

fn mutate(words: &[&str], random: &mut Random) -> String {
    let mut mutant = words.to_vec();
    for _ in 0..=random.below(4) {
        let at = random.below(mutant.len());
        let other = words[random.below(words.len())];
        match random.below(9) {
            0..=2 => drop(mutant.remove(at)),
            3 | 4 => mutant[at] = other,
            5 | 6 => mutant.insert(at, other),
            7 => mutant.insert(at, EXTRA[random.below(EXTRA.len())]),
            _ => mutant.truncate(at + 8),
        }
    }
    mutant.iter().flat_map(|&word| [word, if random.below(200) == 0 { "" } else { " " }]).collect()
}

#[test]
fn mutants_never_panic() {
    let project = Project::new(&[
        ("lib.wgsl", "#define_import_path lib\nstruct Light { a: vec4f } const K = 2;"),
        ("pasted.wgsl", "struct P { a: u32 }"),
    ])
    .file("lib.wgsl");
    let queries =
        [Query::Named("S".into()), Query::Binding(0, 2), Query::PushConstants, Query::Resources];
    let answers = |text: &str| {
        let Shader { source, defines, .. } = memory(text, &[("A", "true"), ("C", "1")]);
        let shader = Shader { source, defines, ..project.0.clone() };
        let mut reader = Reader::default();
        queries.each_ref().map(|query| reader.read(&shader, query))
    };
    for answer in answers(SEED) {
        answer.unwrap();
    }
    let words: Vec<_> = SEED.split(' ').filter(|word| !word.is_empty()).collect();
    let mut random = Random(0x9e37_79b9_7f4a_7c15);
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(1000, |rounds| rounds.parse().unwrap());
    for _ in 0..rounds {
        let text = mutate(&words, &mut random);
        let answers = std::panic::catch_unwind(|| answers(&text));
        for answer in answers.unwrap_or_else(|_| panic!("panic on {text:?}")) {
            match answer {
                Ok(found) => assert!(found.root.is_none_or(|root| root < found.types.len())),
                Err(error) => assert!(!error.message().contains("naga failed"), "{text:?}"),
            }
        }
    }
}
