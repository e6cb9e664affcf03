pub mod a {
    pub struct S;
    pub struct T;
    pub trait Zero {
        fn zero() -> Self;
    }
}
mod all {
    pub use crate::a::*;
}
mod by_glob {
    use crate::all::*;
    impl Drop for S {
        fn drop(&mut self) {
            print!("s")
        }
    }
}
mod by_macro {
    macro_rules! noisy {
        ($t:ty) => {
            impl Drop for $t {
                fn drop(&mut self) {
                    print!("t")
                }
            }
        };
    }
    macro_rules! through {
        ($m:ident, $t:ty) => {
            $m!($t);
        };
    }
    use crate::a::T as Other;
    through!(noisy, Other);
    macro_rules! zero { ($($t:ty)*) => {$( impl $crate::a::Zero for $t { fn zero() -> $t { 0 } } )*} }
    zero!(u8 u16);
}
mod operators {
    impl std::ops::Mul<&crate::a::S> for u8 {
        type Output = u8;
        fn mul(self, _: &crate::a::S) -> u8 {
            7
        }
    }
}
mod own_product {
    macro_rules! number {
        ($t:ident) => {
            pub struct $t;
            impl crate::a::Zero for $t {
                fn zero() -> $t {
                    $t
                }
            }
        };
    }
    number!(Unused);
}
pub mod picked {
    pub fn f() -> u8 {
        8
    }
}
#[macro_export]
macro_rules! pick {
    ($m:ident) => {
        $crate::$m::f()
    };
}
