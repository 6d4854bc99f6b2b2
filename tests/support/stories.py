"""Small listing pages, for the tests of detection and of writing and mending configs."""

TITLES = [
    "Harbour wall repairs begin after the storm",
    "Ferry timetable changes for the summer",
    "Lighthouse keeper's diary goes on show",
    "Fish market to open on Sundays",
    "Council approves a new cycle bridge",
    "Rowing club wins the coastal cup",
    "Old customs house finds a buyer",
    "Seal count is the highest in a decade",
]
_MENU = ("Home", "About us", "Opening hours", "Contact the office", "Jobs", "Shop", "Tickets", "Press", "Help")
_NAV = "".join(f'<li><a href="/{name.lower().replace(" ", "-")}">{name}</a></li>' for name in _MENU)


def link(number):
    return f"https://site.test/story/{number}"


def cards(template, numbers=range(6)):
    """`template` once for each story. It may use {n}, {title}, {slug}, {href}, {summary}, {day} and {date}."""
    return "".join(
        template.format(
            n=n,
            title=TITLES[n],
            slug=TITLES[n].lower().replace(" ", "-").replace("'", ""),
            href=f"/story/{n}",
            summary=f"Summary {n} tells what happened, who was there and what is to be done about it next.",
            day=f"2026-05-{20 - n}",
            date=f"{20 - n} May 2026",
        )
        for n in numbers
    )


def page(content, head=""):
    """`content` between a menu and a footer."""
    return (
        f'<!doctype html><html lang="en"><head><title>Harbour news</title>{head}</head><body>'
        f"<nav><ul>{_NAV}</ul></nav>{content}<footer><ul>{_NAV}</ul></footer></body></html>"
    )
