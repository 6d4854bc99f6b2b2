from tests.support.news import entries, report
from tests.support.stories import TITLES, cards, page

OLD = '<div class="post"><h2><a href="{href}">{title}</a></h2><p class="teaser">{summary}</p></div>'
NEW = '<li class="story"><a href="/news/{slug}"><b>{title}</b></a><div class="summary">{summary}</div></li>'
SELECTORS = """\
selectors:
  items:
    selector: .post  # each story
  # The headline
  title: {selector: "h2"}
  link:
    selector: h2 a
    extractor: href
  description:
    selector: '.teaser'
"""


def guids(path):
    return {entry.title: entry.id for entry in entries(path)}


def run_then_redesign(cli, site, new_page, *options):
    site["/"] = page(cards(OLD, range(2, 8)))
    config = cli.write("sites/coast/news.yml", f"# Harbour news\nchannel:\n  url: {site.url}/\n{SELECTORS}")
    assert cli("run", "sites", *options).code == 0
    site["/"] = new_page
    return config


def test_redesigned_site_is_repaired_and_its_items_keep_their_guids(cli, site):
    config = run_then_redesign(cli, site, page(f"<ul>{cards(NEW)}</ul>"))
    config.chmod(0o600)
    written, before = config.read_text(), guids(cli.folder / "feeds/coast/news.xml")
    assert cli("run", "sites").code == 1
    assert "feedspiders repair" in report(cli.folder / "feeds")["coast/news"]["error"]

    shown = cli("repair", config)
    assert (shown.code, config.read_text()) == (0, written)
    assert "\n-    selector: .post  # each story\n+    selector: .story  # each story\n" in shown.out
    assert "6 items, 4 of them known" in shown.err
    assert TITLES[0] in shown.err

    assert cli("repair", config, "--write").code == 0
    changes = {".post": ".story", '"h2"': '"a"', "h2 a": "a", ".teaser": ".summary"}
    for old, new in changes.items():
        written = written.replace(old, new)
    assert config.read_text() == written
    assert config.stat().st_mode & 0o777 == 0o600
    assert cli("run", "sites").code == 0
    after = guids(cli.folder / "feeds/coast/news.xml")
    assert list(after) == TITLES
    assert before.items() <= after.items()


def test_new_lead_story_that_the_selectors_miss_is_named(cli, site):
    lead = cards('<section><h1><a href="/news/{slug}">{title}</a></h1><p>{summary}</p></section>', [0])
    config = run_then_redesign(cli, site, page(f"<main>{lead}<ul>{cards(NEW, range(1, 6))}</ul></main>"))
    assert f'leave out 1 of the 6 items detected, such as "{TITLES[0]}"' in cli("repair", config).err


def test_page_without_the_known_items_leaves_the_file_alone(cli, site):
    config = run_then_redesign(cli, site, page(f"<ul>{cards(NEW, [0, 1])}</ul>"), "--out", "public")
    written = config.read_text()
    lost = cli("repair", config, "--write")
    assert lost.code == 1
    assert "give the same here" in lost.err
    result = cli("repair", config, "--write", "--out", "public")
    assert (result.code, result.out, config.read_text()) == (1, "", written)
    assert "cannot be repaired: none of its 6 known items is on the page" in result.err


def test_of_several_feeds_only_the_broken_one_changes(cli, site):
    site["*"] = page(cards(OLD))
    feeds = "".join(f"  {name}:\n    channel: {{url: '{site.url}/{name}'}}\n" for name in ("east", "west"))
    config = cli.write("coast.yml", f"{SELECTORS}feeds:\n{feeds}")
    assert cli("run", config, "--state", "state.db").code == 0
    site["/west"] = page(f"<ul>{cards(NEW)}</ul>")
    result = cli("repair", config, "--write", "--state", "state.db")
    assert result.code == 0, result.err
    assert "east: nothing to repair" in result.err
    assert config.read_text().startswith(f"{SELECTORS}feeds:\n{feeds}    selectors:\n")
    assert [entry.title for entry in entries(cli("feed", config, "west").out)] == TITLES[:6]
