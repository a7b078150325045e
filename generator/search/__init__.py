"""Strategies, their events, the survey and audits. Knows nothing of YAML, HTML, Graphviz or kinds."""
