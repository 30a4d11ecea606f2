"""The one reader of documents: it turns Markdown into located segments."""
