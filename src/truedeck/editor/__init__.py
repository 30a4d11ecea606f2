"""The language server: the check as one types, with quick fixes, completion and the way to each number's origin."""
