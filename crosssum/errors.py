"""The one exception that callers are expected to catch."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and is fit to show to a user."""
