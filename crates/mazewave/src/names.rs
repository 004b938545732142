/// Gives an option's variants the names that users type, in every interface.
macro_rules! names {
    ($type:ident, $what:literal, $($variant:ident: $name:literal),+) => {
        impl $type {
            /// Every choice.
            pub const ALL: [Self; [$($name),+].len()] = [$(Self::$variant),+];

            /// The name that the command and Python use, which also parses.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                Self::ALL.into_iter().find(|choice| choice.name() == name).ok_or_else(|| {
                    let names = [$($name),+].join(", ");
                    $crate::Error::Invalid(format!("{} must be one of {names}, not {name:?}", $what))
                })
            }
        }
    };
}
pub(crate) use names;
