"""What knows nothing of courses: the toolchain, the browser, files and locks."""
