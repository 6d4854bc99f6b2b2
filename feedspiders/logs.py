"""What reaches a log."""

from logging import LogRecord

from scrapy import LogRootFormatter
from scrapy.settings import Settings

from feedspiders.network.secrets import Secrets


class ConcealingFormatter(LogRootFormatter):
    """Scrapy and its libraries log whole URLs, in tracebacks too."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._secrets = Secrets.of_environment()

    def format(self, record: LogRecord) -> str:
        return self._secrets.conceal(super().format(record))
