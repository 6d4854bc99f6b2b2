"""html2rss's `--params name:value ...`, which takes any number of values where a click option takes one."""

import click

_FLAG = "--params"


class ParamsCommand(click.Command):
    """Reads `--params a:1 b:2` as `--params a:1 --params b:2`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread: list[str] = []
        for arg in args:
            follows_a_value = spread[-2:-1] == [_FLAG] or (spread and spread[-1].startswith(f"{_FLAG}="))
            spread += [_FLAG, arg] if follows_a_value and ":" in arg and not arg.startswith("-") else [arg]
        return super().parse_args(ctx, spread)


def _as_mapping(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all(":" in pair for pair in pairs):
        raise click.BadParameter("write each one as name:value")
    return {name: value for name, _, value in (pair.partition(":") for pair in pairs)}


params_option = click.option(
    _FLAG, multiple=True, metavar="NAME:VALUE ...", callback=_as_mapping, help="Values for the config's parameters."
)
