"""Browser contexts that pass from test to test, so that the browser loads and compiles our scripts only once."""

from tests.browser.screens import Room

_HAS_PLAYWRIGHTS_CLOCK = "'__pwClock' in window"


class QuickRoom(Room):
    """Add a test's scripts to its page. Those of a context would still be there for the next test.

    `spares` holds the contexts that no test is using, each with the options that it was made with.
    """

    def __init__(self, chromium, server, spares):
        super().__init__(chromium, server, hurried=True)
        self.spares, self.options = spares, {}

    def new_context(self, options):
        context = next((spare for spare, made_with in self.spares.items() if made_with == options), None)
        if context:
            del self.spares[context]
            context.set_offline(options.get("offline", False))
        else:
            context = super().new_context(options)
        self.options[context] = options
        return context

    def forget_earlier_visits(self):
        """The screens that are opened after this have nothing in their caches."""
        while self.spares:
            self.spares.popitem()[0].close()

    def close(self):
        for context in self.contexts:
            if any(page.evaluate(_HAS_PLAYWRIGHTS_CLOCK) for page in context.pages):
                context.close()  # there is no way to take that clock out again
            else:
                self._keep(context)

    def _keep(self, context):
        for page in context.pages:
            if page.url.startswith("http"):
                page.evaluate("localStorage.clear()")
            page.close()
        context.clear_cookies()
        self.spares[context] = self.options[context]
