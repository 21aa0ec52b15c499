//! A fingerprint that stored files can carry.

const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x100_0000_01b3;
/// UTF-8 never has this byte.
const SEPARATOR: u8 = 0xff;

/// A short name for some texts, which is the same in every release (FNV-1a). It begins with a letter,
/// so that no spreadsheet takes it for a number.
pub(crate) fn digest(texts: impl IntoIterator<Item = String>) -> String {
    let mut hash = FNV_OFFSET_BASIS;
    for text in texts {
        for byte in text.bytes().chain([SEPARATOR]) {
            hash = (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
        }
    }
    format!("h{hash:016x}")
}
