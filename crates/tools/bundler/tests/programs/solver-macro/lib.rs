pub fn f() {
    println!("std")
}
