"""The one error that users are shown."""


class FacilitatorError(Exception):
    """A fault that the user can mend. Its message names the cause and the remedy."""
