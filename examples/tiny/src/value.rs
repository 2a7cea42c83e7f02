//! Values, which never change, and their forms on the wire and as text.

use crate::eval::Closure;
use std::{fmt, rc::Rc};
use tercet_abi::{Blob, MAX_DEPTH, Reader, Text, Token, Writer};

#[derive(Clone, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Rc<str>),
    Bytes(Rc<[u8]>),
    List(Rc<[Value]>),
    Map(Rc<[(String, Value)]>),
    Blob {
        id: Rc<str>,
        media_type: Rc<str>,
        size: u64,
    },
    /// Something of the host's, such as `tools.crm`. A field of it is a longer path, and calling it makes a call.
    Path(Rc<[String]>),
    Builtin(&'static str),
    Closure(Rc<Closure>),
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Value::Text(text.into())
    }
}

impl Value {
    pub fn field(&self, key: &str) -> Option<Value> {
        match (self, key) {
            (Value::Map(fields), _) => fields.iter().find(|(name, _)| name == key).map(|(_, value)| value.clone()),
            (Value::Path(path), _) => Some(Value::Path(path.iter().cloned().chain([key.into()]).collect())),
            (Value::Blob { id, .. }, "id") => Some(Value::Text(id.clone())),
            (Value::Blob { media_type, .. }, "mediaType") => Some(Value::Text(media_type.clone())),
            (Value::Blob { size, .. }, "size") => Some(Value::Int(*size as i64)),
            _ => None,
        }
    }

    /// What the language cannot hold is an error, never a neighbouring value.
    pub fn read(reader: &mut Reader<'_>) -> Result<Value, &'static str> {
        Ok(match reader.token().map_err(|malformed| malformed.0)? {
            Token::Nil => Value::Null,
            Token::Bool(flag) => Value::Bool(flag),
            Token::Int(number) => Value::Int(number),
            Token::Uint(_) => return Err("an integer does not fit in 64 bits"),
            Token::Float(number) => Value::Float(number),
            Token::Text(Text::Utf8(text)) => text.into(),
            Token::Text(Text::Utf16(_)) => return Err("a string has an unpaired surrogate"),
            Token::Bytes(bytes) => Value::Bytes(bytes.into()),
            Token::Blob(Blob { id, media_type, size }) => {
                Value::Blob { id: id.into(), media_type: media_type.into(), size }
            }
            Token::List(length) => Value::List((0..length).map(|_| Value::read(reader)).collect::<Result<_, _>>()?),
            Token::Map(length) => {
                let field = |_| Ok((Value::read(reader)?.to_string(), Value::read(reader)?));
                Value::Map((0..length).map(field).collect::<Result<_, &str>>()?)
            }
        })
    }

    pub fn encode(&self) -> Result<Vec<u8>, &'static str> {
        let mut out = Writer::new();
        self.write(&mut out, 0).map(|()| out.into_bytes())
    }

    fn write(&self, out: &mut Writer, depth: usize) -> Result<(), &'static str> {
        match self {
            Value::Null => _ = out.nil(),
            Value::Bool(flag) => _ = out.bool(*flag),
            Value::Int(number) => _ = out.int(*number),
            Value::Float(number) => _ = out.float(*number),
            Value::Text(text) => _ = out.str(text),
            Value::Bytes(bytes) => _ = out.bytes(bytes),
            Value::Blob { id, media_type, size } => _ = out.blob(Blob { id, media_type, size: *size }),
            Value::List(_) | Value::Map(_) if depth == MAX_DEPTH => return Err("a value nests too deeply"),
            Value::List(items) => {
                out.list(items.len());
                items.iter().try_for_each(|item| item.write(out, depth + 1))?;
            }
            Value::Map(fields) => {
                out.map(fields.len());
                fields.iter().try_for_each(|(key, value)| value.write(out.str(key), depth + 1))?;
            }
            Value::Path(_) | Value::Builtin(_) | Value::Closure(_) => return Err("a function cannot leave the script"),
        }
        Ok(())
    }

    fn json(&self) -> String {
        let joined = |parts: &mut dyn Iterator<Item = String>| parts.collect::<Vec<_>>().join(",");
        match self {
            Value::Null => "null".into(),
            Value::Bool(flag) => flag.to_string(),
            Value::Int(number) => number.to_string(),
            Value::Float(number) => number.to_string(),
            Value::Text(text) => quoted(text),
            Value::Bytes(bytes) => format!("[{}]", joined(&mut bytes.iter().map(u8::to_string))),
            Value::List(items) => format!("[{}]", joined(&mut items.iter().map(Value::json))),
            Value::Map(fields) => {
                format!("{{{}}}", joined(&mut fields.iter().map(|(key, value)| quoted(key) + ":" + &value.json())))
            }
            Value::Blob { id, media_type, size } => format!("[blob {id} {media_type} {size} bytes]"),
            Value::Path(_) | Value::Builtin(_) | Value::Closure(_) => "[function]".into(),
        }
    }
}

fn quoted(text: &str) -> String {
    let escape = |next: char| match next {
        '"' | '\\' => format!("\\{next}"),
        '\n' => "\\n".into(),
        ..' ' => format!("\\u{:04x}", u32::from(next)),
        _ => next.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// A string as it is, and anything else as JSON.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Value::Text(text) = self { out.write_str(text) } else { out.write_str(&self.json()) }
    }
}
