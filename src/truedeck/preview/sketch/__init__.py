"""Predict what Quarto will make of an edit, in the time that plain Pandoc takes.

The edited section is drafted twice, as it was and as it is. Where the first draft agrees with the real page, the
difference between the drafts is applied to that page. Any other edit is declined, and waits for the real build.
"""
