"""What it is to keep a promise: all that was there still is, and more may have been added."""


def broken(promised, given, where=""):
    """Each difference, in words. A mapping may gain keys, and a type stands for any such value."""
    if isinstance(promised, dict) and isinstance(given, dict):
        return [
            difference
            for key, value in promised.items()
            for difference in (
                broken(value, given[key], f"{where}/{key}")
                if key in given
                else [f"{where}/{key} is missing"]
            )
        ]
    if isinstance(promised, list) and isinstance(given, list) and len(promised) == len(given):
        pairs = enumerate(zip(promised, given, strict=True))
        return [each for i, pair in pairs for each in broken(*pair, f"{where}/{i}")]
    if type(given) is promised or (type(given) is type(promised) and given == promised):
        return []
    return [f"{where} is {given!r}, not {promised!r}"]


def assert_kept(promised, given):
    differences = broken(promised, given)
    assert not differences, "\n".join(differences)
