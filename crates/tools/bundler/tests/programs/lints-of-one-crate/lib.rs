#[macro_export]
macro_rules! show {
    ($x:expr) => {
        print!("{}", $x);
    };
}
#[macro_export]
macro_rules! wrapped {
    () => {
        unsafe { std::mem::transmute::<i8, i8>(255_i8) }
    };
}
#[macro_export]
macro_rules! harmless {
    () => {
        let lock = std::sync::Mutex::new(0);
        let _ = lock.lock().unwrap();
        drop(std::mem::ManuallyDrop::new(0));
    };
}
