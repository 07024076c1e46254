//! gavel's types as Java spells them, and back. A `Vec` may be an array or a `List`.

use std::fmt;

use crate::base::text::is_word_char;
use crate::model::types::MOST_DEPTH;
use crate::model::{Int, Type};

/// Each primitive type, its class, and for an integer the type of ours that it stands for.
const PRIMITIVES: [(&str, &str, &str); 8] = [
    ("byte", "Byte", "i8"),
    ("short", "Short", "i16"),
    ("int", "Integer", "i32"),
    ("long", "Long", "i64"),
    ("boolean", "Boolean", ""),
    ("char", "Character", ""),
    ("double", "Double", ""),
    ("float", "Float", ""),
];

/// The types that an `ArrayList` can be passed as.
const LISTS: [&str; 4] = ["List", "ArrayList", "Collection", "Iterable"];

#[derive(Debug, Clone, PartialEq)]
pub enum JavaType {
    /// Without its package.
    Named(String),
    Array(Box<JavaType>),
    List(&'static str, Box<JavaType>),
}

impl JavaType {
    pub fn parse(text: &str) -> Option<Self> {
        Self::parse_nested(&text.split_whitespace().collect::<String>(), 0)
    }

    fn parse_nested(text: &str, depth: usize) -> Option<Self> {
        if depth > MOST_DEPTH {
            return None;
        }
        if let Some(item) = text.strip_suffix("[]") {
            return Some(Self::Array(Self::parse_nested(item, depth + 1)?.into()));
        }

        let simple = |path: &str| path.rsplit('.').next().unwrap_or(path).to_owned();
        match text.strip_suffix('>').and_then(|rest| rest.split_once('<')) {
            Some((list, item)) => {
                let list = LISTS.into_iter().find(|known| *known == simple(list))?;
                Some(Self::List(list, Self::parse_nested(item, depth + 1)?.into()))
            }
            None => {
                Some(simple(text)).filter(|name| name.chars().all(is_word_char)).map(Self::Named)
            }
        }
    }

    /// The one that a stub has for a parameter.
    pub fn usual(ty: &Type) -> Self {
        let name = match ty {
            Type::Unit | Type::Written(_) => "void",
            Type::Bool => "boolean",
            Type::Int(int) => {
                ["byte", "short", "int", "long", "BigInteger"][int.bytes.ilog2() as usize]
            }
            Type::Float => "double",
            Type::Char => "char",
            Type::String => "String",
            Type::Vec(item) if matches!(ty.innermost(), Type::Nested | Type::Node(_)) => {
                return Self::List("List", Self::usual(item).into());
            }
            Type::Vec(item) => return Self::Array(Self::usual(item).into()),
            Type::List => "ListNode",
            Type::Tree => "TreeNode",
            Type::Nested => "NestedInteger",
            Type::Node(class) => &class.name,
        };
        Self::Named(name.to_owned())
    }

    /// The same with lists for arrays, which is how the site has results and fields of no fixed length.
    pub fn with_lists(&self) -> Self {
        match self {
            Self::Array(item) | Self::List(_, item) => {
                Self::List("List", item.with_lists().boxed().into())
            }
            Self::Named(_) => self.clone(),
        }
    }

    fn primitive(&self) -> Option<(&'static str, &'static str, &'static str)> {
        let Self::Named(name) = self else { return None };
        PRIMITIVES.into_iter().find(|(primitive, class, _)| name == primitive || name == class)
    }

    pub fn boxed(&self) -> Self {
        self.primitive().map_or_else(|| self.clone(), |(_, class, _)| Self::Named(class.to_owned()))
    }

    /// The type of ours that it stands for.
    fn meaning(&self) -> Option<Type> {
        let name = match self {
            Self::Array(item) | Self::List(_, item) => return item.meaning().map(Type::vec),
            Self::Named(name) => self.primitive().map_or(&**name, |(primitive, ..)| primitive),
        };
        Some(match name {
            "void" | "" => Type::Unit,
            "boolean" => Type::Bool,
            "char" => Type::Char,
            "double" | "float" => Type::Float,
            "String" => Type::String,
            "BigInteger" => Type::Int(Int::named("i128")?),
            "ListNode" => Type::List,
            "TreeNode" => Type::Tree,
            _ => Type::Int(Int::named(self.primitive()?.2)?),
        })
    }

    /// Whether it is of the right sort for `ty`. As a parameter's type, it must also be wide enough.
    pub fn suits(&self, ty: &Type, is_parameter: bool) -> bool {
        match (ty, self, self.meaning()) {
            (Type::Vec(item), Self::Array(own) | Self::List(_, own), _) => {
                own.suits(item, is_parameter)
            }
            (Type::Int(int), _, Some(Type::Int(own))) => own.bytes >= int.bytes || !is_parameter,
            (Type::Nested | Type::Node(_), ..) => *self == Self::usual(ty),
            (_, _, meaning) => meaning.as_ref() == Some(ty),
        }
    }

    /// As a class literal or a debugger writes it, with packages and without type arguments.
    pub fn erased(&self) -> String {
        match self {
            Self::Array(item) => format!("{}[]", item.erased()),
            Self::List("Iterable", _) => "java.lang.Iterable".to_owned(),
            Self::List(list, _) => format!("java.util.{list}"),
            Self::Named(name) if name == "BigInteger" => format!("java.math.{name}"),
            Self::Named(name)
                if name == "String" || self.boxed() == *self && self.primitive().is_some() =>
            {
                format!("java.lang.{name}")
            }
            Self::Named(name) => name.clone(),
        }
    }
}

impl fmt::Display for JavaType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => f.write_str(name),
            Self::Array(item) => write!(f, "{item}[]"),
            Self::List(list, item) => write!(f, "{list}<{item}>"),
        }
    }
}

/// The type that a Java declaration stands for, if it is one of ours.
pub fn parse(text: &str) -> Option<Type> {
    JavaType::parse(text)?.meaning()
}
