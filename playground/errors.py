"""The one error that users are meant to see."""


class Refusal(ValueError):
    """Something cannot be done. The message names the cause and is shown as it is."""
