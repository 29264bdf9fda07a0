//! Steps through the bytes of a text.

pub(crate) fn byte(bytes: &[u8], at: usize) -> u8 {
    if at < bytes.len() { bytes[at] } else { 0 }
}

pub(crate) fn ends_line(bytes: &[u8], at: usize) -> bool {
    bytes[at] == b'\n' || bytes[at] == b'\r' && byte(bytes, at + 1) != b'\n'
}

pub(crate) fn blanks_end(bytes: &[u8], mut at: usize) -> usize {
    while matches!(byte(bytes, at), b' ' | b'\t') {
        at += 1;
    }
    at
}

pub(crate) fn word_end(text: &str, mut at: usize) -> usize {
    let bytes = text.as_bytes();
    while at < bytes.len() {
        match bytes[at] {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => at += 1,
            0x80.. => match text[at..].chars().next() {
                Some('\u{200e}' | '\u{200f}' | '\u{feff}') => break,
                Some(letter) if !letter.is_whitespace() => at += letter.len_utf8(),
                _ => break,
            },
            _ => break,
        }
    }
    at
}
