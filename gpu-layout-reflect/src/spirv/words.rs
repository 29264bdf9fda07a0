//! The binary form: words, instructions and strings.

pub(super) const HEADER_WORDS: usize = 5;

/// Many instructions can refer to one string, and its copies must stay linear in the input.
const MAX_STRING_BYTES: usize = 1024;

/// Returns the words of a module in the host's byte order. They include a whole header.
pub(super) fn decode(bytes: &[u8]) -> Result<Vec<u32>, &'static str> {
    let (words, rest) = bytes.as_chunks();
    if !crate::input::is_spirv(bytes) {
        Err("it does not start with the magic number")
    } else if words.len() < HEADER_WORDS {
        Err("it ends inside its header")
    } else if !rest.is_empty() {
        Err("its length is not a multiple of 4 bytes")
    } else if words[0] == spirv::MAGIC_NUMBER.to_le_bytes() {
        Ok(words.iter().copied().map(u32::from_le_bytes).collect())
    } else {
        Ok(words.iter().copied().map(u32::from_be_bytes).collect())
    }
}

/// Returns the opcode and operands of the instruction that starts `words`, if it is all there.
pub(super) fn instruction(words: &[u32]) -> Option<(u32, &[u32])> {
    let first = *words.first()?;
    Some((first & 0xFFFF, words.get(1..(first >> 16) as usize)?))
}

/// Returns the string that starts `words`.
pub(super) fn string(words: &[u32]) -> String {
    let bytes = words.iter().flat_map(|word| word.to_le_bytes());
    let bytes: Vec<u8> = bytes.take_while(|&byte| byte != 0).take(MAX_STRING_BYTES).collect();
    String::from_utf8_lossy(&bytes).into_owned()
}
