"""`request.max_requests`."""

from scrapy import Request

from feedspiders.network.context import context_of


class BudgetMiddleware:
    def process_request(self, request: Request) -> None:
        is_redirect_hop = "redirect_times" in request.meta
        if not is_redirect_hop:
            context_of(request).budget.spend()
