pub fn one() -> u32 {
    1
}
pub mod big {
    pub fn unused() -> u32 {
        0
    }
}
pub mod made {
    macro_rules! make {
        ($f:ident) => {
            pub fn $f() -> u32 {
                crate::big::unused()
            }
        };
    }
    make!(never_called);
}
pub mod a {
    pub struct Node;
    impl Node {
        pub fn new() -> u32 {
            2
        }
    }
    pub mod util {
        pub fn f() -> u32 {
            3
        }
    }
}
pub mod treap {
    pub struct Node;
    impl Node {
        pub fn new() -> u32 {
            crate::big::unused()
        }
    }
}
pub mod b {
    pub fn g() -> u32 {
        4
    }
    pub mod util {
        pub fn f() -> u32 {
            crate::big::unused()
        }
    }
}
mod more {
    use crate::treap::Node;
    impl Drop for Node {
        fn drop(&mut self) {
            crate::big::unused();
        }
    }
}
