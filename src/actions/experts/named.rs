//! Vectors whose numbers have names, so that a fitted weight cannot slip away from its feature.

/// Declares a struct with one field for each feature. `T` is a feature's value, or its weights.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<T = f32> {
            $($(#[$field_doc])* pub $field: T),*
        }

        impl $name {
            pub const NAMES: &[&str] = &[$(stringify!($field)),*];
        }

        impl<T: Copy> $name<T> {
            pub const fn all(value: T) -> Self {
                Self { $($field: value),* }
            }

            #[inline(always)]
            pub const fn to_array(self) -> [T; $name::NAMES.len()] {
                [$(self.$field),*]
            }
        }
    };
}

pub(super) use named;
