"""Reading Markdown, live values and templates. Knows nothing of how a search works."""
