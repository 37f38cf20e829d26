"""Every rate is given with its counts."""


def rate(count, of):
    return f"{count}/{of} ({count / of:.1%})" if of else "no cases"
