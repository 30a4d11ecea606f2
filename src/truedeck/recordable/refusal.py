"""What cannot be recorded."""


class Refusal(Exception):
    """`record` adds the line of the script."""

    def __init__(self, key: str, complaint: str) -> None:
        super().__init__(f"`{key}` {complaint}.")
