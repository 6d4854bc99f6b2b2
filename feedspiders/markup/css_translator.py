"""Selectors to XPath, with the meaning that Nokogiri gives them, in forms that libxml2 runs quickly."""

import re
from itertools import pairwise

from cssselect import parser as css
from cssselect.xpath import ExpressionError, XPathExpr, is_safe_name
from parsel.csstranslator import HTMLTranslator

from feedspiders.markup.css_syntax import ATTRIBUTE_STEP, TEXT_STEP, SelectorList, Steps
from feedspiders.markup.tree import FULL_NAME

_FORWARDS = {">": "/", "+": "/following-sibling::*[1]/self::", "~": "/following-sibling::"}
_BACKWARDS = {">": "parent::*", "+": "preceding-sibling::*[1]/self::*", "~": "preceding-sibling::*"}
_AT_POSITION = re.compile(r"\[position\(\) = (\d+)\]\Z")


class NokogiriTranslator(HTMLTranslator):
    """cssselect finds each `xpath_*` method by the name of what it translates."""

    descendants = "/descendant::"

    def path(self, steps: Steps, *, from_document: bool = False) -> str:
        """The XPath from the context element, or from just above it if it stands for the document."""
        path = "."
        for index, (combinator, step) in enumerate(self._written(steps)):
            if step.startswith("self::"):
                path += "/" + step
            elif from_document and index == 0 and combinator == " " and not _needs_child_axis(step):
                path += "/descendant-or-self::" + step
            else:
                path += self._axis(combinator, step) + _stopping_early(step)
        return path

    def document_path(self, selectors: list[Steps]) -> str:
        """The XPath from a root element.

        libxml2 takes quadratic time to merge what it finds under many elements, or for several selectors. So where the
        meaning allows it, each candidate is visited once and tested against what lies above it.
        """
        merges = len(selectors) > 1 or any(combinator != ">" for combinator, _ in selectors[0][1:])
        if not merges or not all(map(self._reads_backwards, selectors)):
            return " | ".join(self.path(steps, from_document=True) for steps in selectors)
        tags = {self.xpath(steps[-1][1]).element for steps in selectors}
        condition = " or ".join(f"({self._matches(steps)})" for steps in selectors)
        return f"descendant-or-self::{tags.pop() if len(tags) == 1 else '*'}[{condition}]"

    def xpath_element(self, selector: css.Element) -> XPathExpr:  # type: ignore[override]
        name = (selector.element or "*").lower()
        if selector.namespace == TEXT_STEP:
            return XPathExpr(element="text()")
        if selector.namespace == ATTRIBUTE_STEP:
            if is_safe_name(name):
                return XPathExpr(element=f"@{name}")
            return XPathExpr(element="@*", condition=f"name() = {self.xpath_literal(name)}")
        if selector.namespace:
            name = f"{selector.namespace.lower()}:{name}"
        if not selector.element or is_safe_name(name):
            return XPathExpr(element=name if selector.element else "*")
        return XPathExpr(condition=has_full_name(name))

    def xpath_attrib_includes(self, xpath: XPathExpr, name: str, value: str | None) -> XPathExpr:
        if not value or value.split() != [value]:
            return xpath.add_condition("false()")
        # The plain search turns nearly every element away before the costly test for a whole word.
        return xpath.add_condition(f"contains({name}, {self.xpath_literal(value)}) and {_has_word(name, value)}")

    def xpath_attrib_different(self, xpath: XPathExpr, name: str, value: str | None) -> XPathExpr:
        return xpath.add_condition(f"{name} != {self.xpath_literal(value or '')}")

    def xpath_selectorlist(self, function: SelectorList) -> XPathExpr:
        translate = self.path if function.name == "has" else self._matches
        condition = " or ".join(f"({translate(steps)})" for steps in function.choices)
        test = "not" if function.name == "not" else "boolean"
        return self.xpath(function.selector).add_condition(f"{test}({condition})")

    def xpath_scope_pseudo(self, xpath: XPathExpr) -> XPathExpr:
        return XPathExpr(path="self::", element=xpath.element, condition=xpath.condition)

    # Counting every sibling, as cssselect does, takes quadratic time on a long list.

    def xpath_first_child_pseudo(self, xpath: XPathExpr) -> XPathExpr:
        return xpath.add_condition("not(preceding-sibling::*[1])")

    def xpath_last_child_pseudo(self, xpath: XPathExpr) -> XPathExpr:
        return xpath.add_condition("not(following-sibling::*[1])")

    def xpath_only_child_pseudo(self, xpath: XPathExpr) -> XPathExpr:
        return self.xpath_last_child_pseudo(self.xpath_first_child_pseudo(xpath))

    def xpath_nth_child_function(
        self, xpath: XPathExpr, function: css.Function, last: bool = False, add_name_test: bool = True
    ) -> XPathExpr:
        siblings = "following-sibling::*" if last else "preceding-sibling::*"
        step, first = _series(function)
        if abs(step) > 1 or first < 1:
            return xpath.add_condition(_in_series(f"(count({siblings}) + 1)", function))
        if step >= 0 and first > 1:
            xpath.add_condition(f"boolean({siblings}[{first - 1}])")
        return xpath.add_condition(f"not({siblings}[{first}])") if step <= 0 else xpath

    # A position among the siblings with this tag, whatever the other conditions say.

    def xpath_first_pseudo(self, xpath: XPathExpr) -> XPathExpr:
        return xpath.add_condition("position() = 1")

    def xpath_last_pseudo(self, xpath: XPathExpr) -> XPathExpr:
        return xpath.add_condition("position() = last()")

    def xpath_eq_function(self, xpath: XPathExpr, function: css.Function) -> XPathExpr:
        return xpath.add_condition(_in_series("position()", function))

    xpath_nth_function = xpath_eq_function

    def xpath_gt_function(self, xpath: XPathExpr, function: css.Function) -> XPathExpr:
        return xpath.add_condition(f"position() > {_series(function)[1]}")

    def xpath_lt_function(self, xpath: XPathExpr, function: css.Function) -> XPathExpr:
        return xpath.add_condition(f"position() < {_series(function)[1]}")

    # A position among the siblings that meet the conditions before it.

    def xpath_first_of_type_pseudo(self, xpath: XPathExpr) -> XPathExpr:
        return _among_matches(xpath, "position() = 1")

    def xpath_last_of_type_pseudo(self, xpath: XPathExpr) -> XPathExpr:
        return _among_matches(xpath, "position() = last()")

    def xpath_only_of_type_pseudo(self, xpath: XPathExpr) -> XPathExpr:
        return _among_matches(xpath, "position() = 1 and last() = 1")

    def xpath_nth_of_type_function(self, xpath: XPathExpr, function: css.Function) -> XPathExpr:
        return _among_matches(xpath, _in_series("position()", function))

    def xpath_nth_last_of_type_function(self, xpath: XPathExpr, function: css.Function) -> XPathExpr:
        return _among_matches(xpath, _in_series("(last() - position() + 1)", function))

    def _axis(self, combinator: str, step: str) -> str:
        if combinator == " ":
            return "//" if _needs_child_axis(step) else self.descendants
        return _FORWARDS[combinator]

    def _written(self, steps: Steps) -> list[tuple[str, str]]:
        written = [(combinator, str(self.xpath(compound))) for combinator, compound in steps]
        for index, ((combinator, step), (next_combinator, next_step)) in enumerate(pairwise(written)):
            # What follows any of several siblings follows the first. libxml2 takes cubic time to find that out.
            if next_combinator == "~" and not _needs_child_axis(next_step):
                written[index] = combinator, f"{step}[position() = 1]"
        return written

    def _matches(self, steps: Steps) -> str:
        """A condition that holds when the context element matches a selector."""
        condition, above, climb = "", "", ""
        for combinator, compound in steps:
            test = _as_condition(self.xpath(compound), alone=len(steps) == 1)
            if not condition:
                condition = test
            elif combinator == " ":
                # The nearest ancestor that fits leaves the most room above it, so no other needs to be tried.
                above = f"ancestor::*[{condition}][1]" + (above and f"/{climb}{above}")
                condition, climb = test, ""
            else:
                condition = f"({test}) and {_BACKWARDS[combinator]}[{condition}]"
                climb += "../" if combinator == ">" else ""
        return f"({condition}) and {climb}{above}" if above else condition

    def _reads_backwards(self, steps: Steps) -> bool:
        written = [step for _, step in self._written(steps)]
        is_plain = not any(_needs_child_axis(step) or step.startswith(("self::", "text()")) for step in written)
        return is_plain and steps[0][0] == " " and all(combinator != "~" for combinator, _ in steps)


class ReadableTranslator(NokogiriTranslator):
    """The same meaning, in the forms that people write."""

    descendants = "//"

    def xpath_attrib_includes(self, xpath: XPathExpr, name: str, value: str | None) -> XPathExpr:
        return xpath.add_condition(_has_word(name, value or ""))


def has_full_name(name: str) -> str:
    literal = HTMLTranslator.xpath_literal(name)
    return f"name() = {literal} or @{FULL_NAME} = {literal}"


def _has_word(attribute: str, word: str) -> str:
    return f"contains(concat(' ', normalize-space({attribute}), ' '), {HTMLTranslator.xpath_literal(f' {word} ')})"


def _needs_child_axis(step: str) -> bool:
    return "position()" in step or step.startswith("@")


def _as_condition(xpath: XPathExpr, *, alone: bool) -> str:
    step = str(xpath)
    if "position()" not in step:
        return f"self::{step}"
    if alone and xpath.element == "*":
        # In `li:not(:first)` the position is that of the `li`.
        return xpath.condition
    if step == f"{xpath.element}[position() = last()]" and is_safe_name(xpath.element):
        return f"self::{xpath.element}[not(following-sibling::{xpath.element}[1])]"
    siblings = f"../{_stopping_early(step)}"
    return f"count(. | {siblings}) = count({siblings})"


def _stopping_early(step: str) -> str:
    """libxml2 stops at `[1]`, but tests `position() = 1` on every sibling."""
    return _AT_POSITION.sub(r"[\1]", step)


def _among_matches(xpath: XPathExpr, condition: str) -> XPathExpr:
    return XPathExpr(element=str(xpath), condition=condition)


def _series(function: css.Function) -> tuple[int, int]:
    try:
        return css.parse_series(function.arguments)
    except ValueError:
        raise ExpressionError(f":{function.name}() takes a number or a series such as 2n+1") from None


def _in_series(position: str, function: css.Function) -> str:
    step, first = _series(function)
    if step == 0:
        return f"{position} = {first}"
    return f"({position} - {first}) mod {step} = 0 and ({position} - {first}) div {step} >= 0"
