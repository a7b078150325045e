from helpers import GRAPH, only_run, results


def test_audit_finds_the_smallest_counterexample():
    solved = results(GRAPH)
    audit = solved.audit("high")
    assert solved.audit("h").admissible
    assert not solved.audit("h").consistent
    assert (audit.overestimates, solved.program.text(audit.overestimate.state), audit.overestimate.true) == (2, "C", 1)


def test_audit_counts_the_starts_that_refusing_loses():
    starts = results("kind: swap\nstart: 1234").program.sample(100)
    outcomes = [
        only_run("method: dfs, worse: refuse", f"kind: swap\nstart: {list(start)}\n")["outcome"] for start in starts
    ]
    assert results("kind: swap\nstart: 1234").audit("descents").stranded == outcomes.count("gave_up") > 0
