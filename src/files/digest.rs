//! A fingerprint that stored files can carry.

/// A short name for some texts, which is the same in every release (FNV-1a). It begins with a letter,
/// so that no spreadsheet takes it for a number.
pub(crate) fn digest(texts: impl IntoIterator<Item = String>) -> String {
    // No text holds the byte that separates them.
    let bytes = texts
        .into_iter()
        .flat_map(|text| text.into_bytes().into_iter().chain([0xff]));
    format!(
        "h{:016x}",
        bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash
            ^ u64::from(byte))
        .wrapping_mul(0x100_0000_01b3))
    )
}
