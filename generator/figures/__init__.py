"""Trees, graphs, boards, charts and sentences, from results. Knows nothing of Markdown or files."""
