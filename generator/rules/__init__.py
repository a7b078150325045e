"""The rule language: parse, check, unroll and compile. Knows nothing of files, HTML or kinds."""
