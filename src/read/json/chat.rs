//! Chats, as lists of messages.

use super::{elements, members, path, unquoted};
use crate::read::field_name::is_among;

pub(in crate::read) struct Message<'a> {
    pub is_assistants: bool,
    /// As JSON: a string, or a list of parts.
    pub content: &'a str,
}

fn message(value: &str) -> Option<Message<'_>> {
    let members = members(value);
    let is_under = |names, key| is_among(names, &unquoted(key));
    let under = |names| members.iter().find(|(key, _)| is_under(names, key));
    let role = unquoted(under("role from speaker")?.1);
    Some(Message {
        is_assistants: is_among("assistant gpt model ai bot", &role),
        content: under("content value text parts")?.1,
    })
}

/// Whether a value starts as a chat or a single message does.
pub(in crate::read) fn is_chat(value: &str) -> bool {
    let first = value.strip_prefix('[').unwrap_or(value).trim_ascii_start();
    first.starts_with('{') && message(first).is_some()
}

/// The messages of a value that is a chat, or a single message.
pub(in crate::read) fn messages(value: &str) -> Option<Vec<Message<'_>>> {
    let all = is_chat(value).then(|| elements(value).unwrap_or(vec![value]))?;
    // A tool call has no content.
    Some(all.into_iter().filter_map(message).collect())
}

impl<'a> Message<'a> {
    /// What it says. Parts that are no text, such as thinking, are left out.
    pub fn text(&self) -> String {
        let parts = elements(self.content).unwrap_or(vec![self.content]);
        let texts_in =
            |part: &&'a str| path::follow(if part.starts_with('{') { "text" } else { "" }, part);
        Vec::from_iter(parts.iter().flat_map(texts_in).flatten().map(unquoted)).join("\n")
    }
}
