"""The one error that bad input raises."""


class Refused(Exception):
    """Bad input, which changed nothing. The message is a sentence that a GM can act on."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.fields: dict[str, str] = {field: message} if field else {}
        self.who = ""  # the character it concerns, by id
