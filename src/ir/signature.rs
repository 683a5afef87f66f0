//! How a function is called, after the System V classification has split its arguments into eightbytes.

use super::Type;

/// Made by [`Module::signature`](super::Module::signature), which keeps the parameter list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub(super) parameter_list: u32,
    pub returns: Returns,
    /// A variadic definition lists its named parameters; a variadic call lists every argument that it passes.
    pub is_variadic: bool,
}

/// One parameter, which is one value in the IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Parameter {
    /// Goes in the next free register of its kind, or else on the stack.
    Value(Type),
    /// An `I8` or `I16` that the caller sign-extends.
    Signed(Type),
    /// An `I8` or `I16` that the caller zero-extends.
    Unsigned(Type),
    /// An object copied to the stack, such as a large struct or a `long double`. The caller gives the address of the
    /// original, and the callee sees the address of the copy.
    Stack { size: u32, align: u16 },
    /// Where the callee builds its result (`sret`). It comes first, and the function returns [`Returns::Nothing`].
    ResultAddress,
    /// Used just like `ResultAddress`, for a result of one or two `long double`s: `codegen` carries them through `st0`
    /// and `st1`.
    X87ResultAddress { count: u8 },
}

impl Parameter {
    pub fn ty(self) -> Type {
        match self {
            Parameter::Value(ty) | Parameter::Signed(ty) | Parameter::Unsigned(ty) => ty,
            Parameter::Stack { .. }
            | Parameter::ResultAddress
            | Parameter::X87ResultAddress { .. } => Type::POINTER,
        }
    }
}

/// What comes back in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Returns {
    Nothing,
    One(Type),
    Two(Type, Type),
}

impl Returns {
    pub fn types(self) -> impl Iterator<Item = Type> {
        let types = match self {
            Returns::Nothing => [None, None],
            Returns::One(first) => [Some(first), None],
            Returns::Two(first, second) => [Some(first), Some(second)],
        };
        types.into_iter().flatten()
    }
}
