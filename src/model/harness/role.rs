//! What a parameter or a result is to a case, and what it is to a solution.

use super::structure::Structure;
use super::written::Notation;
use crate::model::{Param, Type};

/// Each `usize` is the position of the parameter whose structure is meant.
#[derive(Debug, Clone, PartialEq)]
pub enum Role {
    /// The same to both.
    Plain(Type),
    Structure(Structure),
    Vec(Box<Role>),
    /// One of its nodes, which a case gives by its value.
    NodeOf(usize),
    /// One of its nodes, which a case gives by its index.
    NodeAt(usize),
    /// As much again, of nodes that are all new.
    CopyOf(usize, Structure),
    /// The index of the node that its last one leads back to, or -1.
    CycleAt(usize),
    /// The index from which its nodes are also those of the other list that has such a parameter.
    MeetAt(usize),
    /// The value of the node at which those meet, or 0. It only repeats what the rest of a case says.
    MeetingValue,
    /// The length of a hidden list.
    LengthOf(usize),
    /// An object of a class of hidden functions. It is passed as a node with no fields.
    Interface(Structure),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub role: Role,
    /// Whether the solution is not given it.
    pub is_hidden: bool,
    /// Whether the answer is left in it.
    pub is_changed: bool,
    /// Whether a solution that changes it is wrong.
    pub must_stay: bool,
}

impl Role {
    pub fn innermost(&self) -> &Self {
        if let Self::Vec(item) = self { item.innermost() } else { self }
    }

    /// The structure that it is, or is a copy of.
    pub fn structure(&self) -> Option<&Structure> {
        match self {
            Self::Structure(structure) | Self::CopyOf(_, structure) => Some(structure),
            _ => None,
        }
    }

    /// How a case writes such a parameter. `None` if a case leaves it out.
    pub fn input_type(&self) -> Option<Type> {
        match self {
            Self::Plain(ty) => Some(ty.clone()),
            Self::Structure(structure) => Some(structure.input_type()),
            Self::Vec(item) => item.input_type().map(Type::vec),
            Self::NodeOf(_)
            | Self::NodeAt(_)
            | Self::CycleAt(_)
            | Self::MeetAt(_)
            | Self::MeetingValue => Some(Type::I32),
            Self::CopyOf(..) | Self::LengthOf(_) | Self::Interface(_) => None,
        }
    }

    /// How a case writes such a result. `None` if it cannot be one.
    pub fn answer_type(&self) -> Option<Type> {
        match self {
            Self::Plain(ty) => Some(ty.clone()),
            Self::Structure(structure) | Self::CopyOf(_, structure) => {
                Some(structure.answer_type())
            }
            Self::Vec(item) => item.answer_type().map(Type::vec),
            Self::NodeOf(_) | Self::NodeAt(_) => Some(Type::Written(Notation::Node)),
            Self::CycleAt(_)
            | Self::MeetAt(_)
            | Self::MeetingValue
            | Self::LengthOf(_)
            | Self::Interface(_) => None,
        }
    }

    /// What a driver gets or gives. `None` if it only shapes another parameter.
    pub fn driver_type(&self, parameters: &[Parameter]) -> Option<Type> {
        match self {
            Self::Plain(ty) => Some(ty.clone()),
            Self::Structure(structure)
            | Self::CopyOf(_, structure)
            | Self::Interface(structure) => Some(Type::Node(structure.class.clone())),
            Self::Vec(item) => item.driver_type(parameters).map(Type::vec),
            Self::NodeOf(of) | Self::NodeAt(of) => parameters[*of].role.driver_type(parameters),
            Self::LengthOf(_) => Some(Type::I32),
            Self::CycleAt(_) | Self::MeetAt(_) | Self::MeetingValue => None,
        }
    }
}

impl Parameter {
    /// As a driver reads it.
    pub fn for_driver(&self, all: &[Parameter]) -> Option<Param> {
        let ty = self.role.driver_type(all)?;
        Some(Param { name: self.name.clone(), ty, mutable: self.is_changed })
    }
}

/// The positions of those that a driver reads, in its order: the call's arguments come first.
pub fn driver_order(parameters: &[Parameter]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..parameters.len()).collect();
    order.retain(|&at| parameters[at].role.driver_type(parameters).is_some());
    order.sort_by_key(|&at| parameters[at].is_hidden);
    order
}

/// Those that a solution is given.
pub fn arguments(parameters: &[Parameter]) -> Vec<Param> {
    let passed = parameters.iter().filter(|parameter| !parameter.is_hidden);
    passed.filter_map(|parameter| parameter.for_driver(parameters)).collect()
}
