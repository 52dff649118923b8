"""Layout, soft keywords and f-strings. A " or two "" do not end this.

  Nor does this line open a block.
"""
import math, re


def area(shape, *, digits=2):
    match shape:  # expect: Compound.statements = 4
        case ("circle", radius) if radius > 0:
            size = math.pi * radius ** 2
  # A comment may have any indentation.
        case {"width": width, "height": height}:
            size = width * \
      height
        case [] | None: return 0
        case _:
            raise ValueError(f"not a shape: {shape!r}")
    return round(size,
digits)


def describe(text):
    match = re.match(r"(\w+) (\d+)", text)
    case, size = match.groups(); width = 8  # expect: Line.statements = 2

    def label():
        return f"{{{case}}} is { {'circle': 'round'}[case] :>{width}}, {f'{size}'}"

    return label()

# expect: result functions = `["area", "describe", "label"]`
# expect: result statements = 16
