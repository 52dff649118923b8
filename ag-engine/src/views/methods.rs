//! The methods of `View` that every generated `Annotated` has too.

#[doc(hidden)]
#[macro_export]
macro_rules! __view_methods {
    () => {
        /// Enters and leaves every node, computed ones too, without recursion. `cast` gives a
        /// node's attributes.
        #[inline]
        pub fn walk(&self) -> $crate::Walk<'_, 'src> {
            self.root().walk()
        }

        /// The tree as an SVG picture.
        #[inline]
        pub fn to_svg(&self) -> ::std::string::String {
            self.view().to_svg()
        }

        /// Writes the tree as an SVG picture.
        pub fn write_svg(&self, out: impl ::std::io::Write) -> ::std::io::Result<()> {
            self.view().write_svg(out)
        }

        /// The tree as a graph for Graphviz's `dot`.
        #[inline]
        pub fn to_dot(&self) -> ::std::string::String {
            self.view().to_dot()
        }

        /// Writes the tree as a graph for Graphviz's `dot`.
        pub fn write_dot(&self, out: impl ::std::io::Write) -> ::std::io::Result<()> {
            self.view().write_dot(out)
        }

        /// The tree as flat JSON.
        #[inline]
        pub fn to_json(&self) -> ::std::string::String {
            self.view().to_json()
        }

        /// Writes the tree as flat JSON, as it goes.
        pub fn write_json(&self, out: impl ::std::io::Write) -> ::std::io::Result<()> {
            self.view().write_json(out)
        }

        /// The tree as an interactive page, in one HTML file.
        #[inline]
        pub fn to_html(&self) -> ::std::string::String {
            self.view().to_html()
        }

        /// Writes the tree as an interactive page, as it goes.
        pub fn write_html(&self, out: impl ::std::io::Write) -> ::std::io::Result<()> {
            self.view().write_html(out)
        }
    };
}
