#[cfg(ONLINE_JUDGE)]
mod there {
    #[macro_export]
    macro_rules! one {
        () => {
            2 - 1
        };
    }
}
mod here {
    #![cfg(not(ONLINE_JUDGE))]
    mod inner {
        #[macro_export]
        macro_rules! one {
            () => {
                1
            };
        }
    }
}
