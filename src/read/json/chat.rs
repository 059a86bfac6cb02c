//! Chats, as lists of messages.

use super::{elements, members, unquoted};
use crate::read::field_name::is_among;

pub(in crate::read) struct Message<'a> {
    pub is_assistants: bool,
    /// As JSON: a string, or a list of parts.
    pub content: &'a str,
}

fn message(value: &str) -> Option<Message<'_>> {
    let (members, _) = members(value).ok()?;
    let under = |names| {
        let member = members
            .iter()
            .find(|(key, _)| is_among(names, &unquoted(key)));
        member.map(|&(_, value)| value)
    };
    Some(Message {
        is_assistants: is_among(
            "assistant gpt model ai bot",
            &unquoted(under("role from speaker")?),
        ),
        content: under("content value text parts")?,
    })
}

/// Whether a value starts as a chat or a single message does.
pub(in crate::read) fn is_chat(value: &str) -> bool {
    let first = value.strip_prefix('[').unwrap_or(value).trim_ascii_start();
    first.starts_with('{') && message(first).is_some()
}

/// The messages of a value that is a chat, or a single message.
pub(in crate::read) fn messages(value: &str) -> Option<Vec<Message<'_>>> {
    if !is_chat(value) {
        return None;
    }

    // A tool call has no content.
    let all = elements(value).unwrap_or(vec![value]).into_iter();
    Some(all.filter_map(message).collect())
}

impl Message<'_> {
    /// What it says. Parts that are no text, such as thinking, are left out.
    pub fn text(&self) -> String {
        let mut texts = Vec::new();
        for part in elements(self.content).unwrap_or(vec![self.content]) {
            super::path::follow(
                if part.starts_with('{') { "text" } else { "" },
                part,
                &mut texts,
            );
        }
        Vec::from_iter(texts.into_iter().flatten().map(unquoted)).join("\n")
    }
}
