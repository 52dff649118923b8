//! The methods of `View` that every generated `Annotated` has too.

#[doc(hidden)]
#[macro_export]
macro_rules! __view_methods {
    () => {
        /// The tree as flat JSON.
        #[inline]
        pub fn to_json(&self) -> ::std::string::String {
            self.view().to_json()
        }

        /// Writes the tree as flat JSON, as it goes.
        pub fn write_json(&self, out: impl ::std::io::Write) -> ::std::io::Result<()> {
            self.view().write_json(out)
        }
    };
}
