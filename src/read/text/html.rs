//! A grid in an HTML table, as rows of fields.

/// Where the first table on a line starts.
pub(super) fn table_start(line: &str) -> Option<usize> {
    let is_table = |tag: &str| tag.eq_ignore_ascii_case("<table");
    let mut tags = memchr::memchr_iter(b'<', line.as_bytes());
    tags.find(|&at| line.get(at..at + 6).is_some_and(is_table))
}

/// The table that a text starts with, as a line for each row with a bar around each cell; and its length.
/// `None` unless all its cells are short and it holds no other table.
pub(super) fn table(text: &str) -> Option<(String, usize)> {
    const LONGEST_CELL: usize = 9;
    let (mut rows, mut cell, mut end) = (String::new(), None::<String>, 0);
    loop {
        let start = end + text[end..].find('<')?;
        cell.iter_mut().for_each(|cell| *cell += &text[end..start]);
        end = start + 1 + text[start..].find('>')?;
        let tag = text[start + 1..end - 1].to_ascii_lowercase();
        let name = tag.split(char::is_whitespace).next()?.trim_end_matches('/');
        if matches!(name, "td" | "th" | "/td" | "/th" | "tr" | "/tr" | "/table")
            && let Some(content) = cell.take()
        {
            let content = content.replace("&nbsp;", " ").replace("&#160;", " ");
            rows += Some(content.trim()).filter(|content| content.len() <= LONGEST_CELL)?;
            rows += "|";
        }
        match name {
            "table" if start > 0 => return None,
            "/table" => return Some((rows, end)),
            "tr" => rows += "\n|",
            "td" | "th" => cell = Some(String::new()),
            // An interactive page has each clue in an `<input>`.
            "input" => {
                if let Some((cell, (_, value))) = cell.as_mut().zip(tag.split_once(" value=")) {
                    let value = value.trim_start_matches(['"', '\'']);
                    cell.extend(value.chars().take_while(char::is_ascii_alphanumeric));
                }
            }
            _ => {}
        }
    }
}
