"""Starting a course, adding a lecture to it, and attaching truedeck to a project that exists."""
