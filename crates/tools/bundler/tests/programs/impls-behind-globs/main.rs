fn main() {
    let _all = (lib::flow::Edge, lib::flow::Node, lib::flow::Arc, lib::made::Tree);
}
// Prints "edge node arc tree "
