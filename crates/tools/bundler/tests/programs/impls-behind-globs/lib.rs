pub mod graph {
    pub struct Edge;
    pub struct Node;
    pub struct Arc;
    pub struct Tree;
}
pub mod flow {
    pub struct Edge;
    pub struct Node;
    pub struct Arc;
}
mod dfs {
    use crate::graph::Edge;
    use crate::graph::*;
}
mod mcf {
    use crate::dfs::*;
    use crate::flow::*;
    impl Drop for Edge {
        fn drop(&mut self) {
            print!("edge ")
        }
    }
}
mod by_cfg {
    #[cfg(windows)]
    use crate::graph::*;
    #[cfg(not(windows))]
    use crate::flow::*;
    impl Drop for Node {
        fn drop(&mut self) {
            print!("node ")
        }
    }
}
mod in_block {
    use crate::graph::*;
    const _: () = {
        use crate::flow::*;
        impl Drop for Arc {
            fn drop(&mut self) {
                print!("arc ")
            }
        }
    };
}
pub mod made {
    use crate::graph::*;
    macro_rules! declare {
        ($name:ident) => {
            pub struct $name;
        };
    }
    declare!(Tree);
}
mod of_made {
    impl Drop for crate::made::Tree {
        fn drop(&mut self) {
            print!("tree ")
        }
    }
}
