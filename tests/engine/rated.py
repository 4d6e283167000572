from engine.evidence import evidence_of


def observe_match(ratings, a, b, sheet, rules, *, on):
    """Feed a whole match to the bare filter, and say whether it showed any skill."""
    evidence = list(evidence_of(sheet, rules))
    ratings.observe_evidence(a, b, evidence, on=on)
    return bool(evidence)
