//! A `for` loop for a `const fn`, which cannot use an iterator.

/// Runs a `for` loop over a slice or over `0..end`. `continue`, `break` and `return` work as usual.
///
/// It expands to a `while` with no calls, which are what costs time in the compiler's interpreter.
macro_rules! const_for {
    (for $item:ident in $($rest:tt)+) => { const_for!($item [] $($rest)+) };
    ($index:ident [0..$($end:tt)+] $body:block) => {{
        let (mut next, end) = (0, $($end)+);
        while next < end {
            let $index = next;
            next += 1;
            $body
        }
    }};
    ($item:ident [$($slice:tt)+] $body:block) => {{
        let mut rest = $($slice)+;
        while let [$item, later @ ..] = rest {
            rest = later;
            $body
        }
    }};
    // A block may not follow an `expr`, so the tokens before the body are gathered one by one.
    ($item:ident [$($head:tt)*] $next:tt $($rest:tt)+) => {
        const_for!($item [$($head)* $next] $($rest)+)
    };
}
