"""The grammar of selectors: CSS with Nokogiri's additions, read into cssselect's own nodes.

cssselect's parser refuses `> a`, `a @href`, `p > text()`, `[width=80]` and `:not(a, b)`. Its tokens serve as they are.
"""

from cssselect import parser as css

MAX_NESTING = 16
# These stand in the namespace of an element, to mark a step that selects something else.
ATTRIBUTE_STEP = "@"
TEXT_STEP = "()"

# The compound selectors of one selector, each with the combinator before it.
Steps = list[tuple[str, css.Tree]]


class SelectorList(css.Function):
    """`:is()`, `:where()`, `:not()` or `:has()`."""

    def __init__(self, selector: css.Tree, name: str, choices: list[Steps]) -> None:
        super().__init__(selector, name, [])
        self.choices = choices


def parse_selectors(selector: str) -> list[Steps]:
    stream = css.TokenStream(css.tokenize(selector))
    selectors = _selector_list(stream, 0)
    if stream.peek().type != "EOF":
        raise _unexpected(stream.peek())
    return selectors


def _selector_list(stream: css.TokenStream, nesting: int) -> list[Steps]:
    if nesting > MAX_NESTING:
        raise css.SelectorSyntaxError(f"brackets are nested more than {MAX_NESTING} deep")
    selectors = [_steps(stream, nesting)]
    while _accept(stream, ","):
        selectors.append(_steps(stream, nesting))
    return selectors


def _steps(stream: css.TokenStream, nesting: int) -> Steps:
    steps: Steps = []
    stream.skip_whitespace()
    while not steps or not (stream.peek().type == "EOF" or stream.peek().is_delim(",", ")")):
        combinator = _combinator(stream)
        steps.append((combinator, _compound(stream, nesting)))
        if stream.peek().is_delim(":"):
            steps.append((">", _pseudo_element(stream)))
        stream.skip_whitespace()
    return steps


def _combinator(stream: css.TokenStream) -> str:
    if _accept(stream, "/"):
        combinator = " " if _accept(stream, "/") else ">"
    else:
        combinator = next((sign for sign in ">+~" if _accept(stream, sign)), " ")
    stream.skip_whitespace()
    return combinator


def _compound(stream: css.TokenStream, nesting: int) -> css.Tree:
    start = len(stream.used)
    tree: css.Tree = _element(stream)
    while True:
        if stream.peek().type == "HASH":
            tree = css.Hash(tree, str(stream.next().value))
        elif _accept(stream, "."):
            tree = css.Class(tree, stream.next_ident())
        elif _accept(stream, "["):
            tree = _attribute(tree, stream)
        elif _accept(stream, ":"):
            if stream.peek().is_delim(":"):
                return tree
            tree = _pseudo_class(tree, stream, nesting)
        elif len(stream.used) == start or stream.peek().type in ("IDENT", "NUMBER"):
            raise _unexpected(stream.peek())
        else:
            return tree


def _element(stream: css.TokenStream) -> css.Element:
    if _accept(stream, "@"):
        return css.Element(ATTRIBUTE_STEP, stream.next_ident())
    # A key in JSON may be a number.
    if stream.peek().type in ("IDENT", "NUMBER"):
        name = stream.next().value
    elif _accept(stream, "*"):
        name = None
    else:
        return css.Element()
    if name == "text" and _accept(stream, "("):
        _expect(stream, ")")
        return css.Element(TEXT_STEP)
    if _accept(stream, "|"):
        return css.Element(name, stream.next_ident_or_star())
    return css.Element(None, name)


def _attribute(tree: css.Tree, stream: css.TokenStream) -> css.Tree:
    _accept(stream, "@")
    tokens = []
    while not (token := stream.next()).is_delim("]"):
        if token.type == "EOF":
            raise _unexpected(token)
        tokens.append(css.Token("STRING", str(token.value), token.pos) if token.type == "NUMBER" else token)
    return css.parse_attrib(tree, css.TokenStream([*tokens, token, css.EOFToken(token.pos)]))


def _pseudo_class(tree: css.Tree, stream: css.TokenStream, nesting: int) -> css.Tree:
    name = stream.next_ident().lower()
    if not _accept(stream, "("):
        return css.Pseudo(tree, name)
    if name not in ("has", "is", "matches", "not", "where"):
        return css.Function(tree, name, css.parse_arguments(stream))
    choices = _selector_list(stream, nesting + 1)
    _expect(stream, ")")
    return SelectorList(tree, "is" if name in ("matches", "where") else name, choices)


def _pseudo_element(stream: css.TokenStream) -> css.Element:
    """Scrapy's `::text` and `::attr(name)`, whose first colon has been read."""
    _expect(stream, ":")
    name = stream.next_ident().lower()
    if name == "text":
        return css.Element(TEXT_STEP)
    if name != "attr":
        raise css.SelectorSyntaxError(f"the pseudo-element ::{name} is unknown")
    _expect(stream, "(")
    attribute = stream.next_ident()
    _expect(stream, ")")
    return css.Element(ATTRIBUTE_STEP, attribute)


def _accept(stream: css.TokenStream, delimiter: str) -> bool:
    found = stream.peek().is_delim(delimiter)
    if found:
        stream.next()
    return found


def _expect(stream: css.TokenStream, delimiter: str) -> None:
    if not _accept(stream, delimiter):
        raise _unexpected(stream.peek())


def _unexpected(token: css.Token) -> css.SelectorSyntaxError:
    if token.type == "EOF":
        return css.SelectorSyntaxError("it ends too soon")
    return css.SelectorSyntaxError(f"unexpected {token.value!r} at character {token.pos + 1}")
