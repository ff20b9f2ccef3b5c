from dataclasses import dataclass, replace

MAX_LENGTH = 32_768
"""Each paste can double the text, which is held by the server."""


@dataclass(frozen=True)
class Field:
    """Holds a line of text in the browser's own interface. What lies between `anchor` and `caret` is selected."""

    text: str = ""
    anchor: int = 0
    caret: int = 0

    @classmethod
    def selecting(cls, text: str) -> "Field":
        return cls(text, 0, len(text))

    @property
    def span(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    @property
    def selection(self) -> str:
        return self.text[slice(*self.span)]

    def written(self, text: str) -> "Field":
        start, end = self.span
        room = MAX_LENGTH - len(self.text) + end - start
        line = "".join(each if each.isprintable() else " " for each in text[:room])
        return Field(self.text[:start] + line + self.text[end:], start + len(line), start + len(line))

    def moved(self, caret: int, *, selects: bool = False) -> "Field":
        caret = min(max(caret, 0), len(self.text))
        return replace(self, caret=caret, anchor=self.anchor if selects else caret)

    def pressed(self, modifiers: set[str], key: str) -> "Field":
        selects, (start, end) = "Shift" in modifiers, self.span
        match key:
            case "a" if "Control" in modifiers:
                return self.selecting(self.text)
            case "Backspace" | "Delete":
                far_end = self.caret + (1 if key == "Delete" else -1)
                return (self if self.selection else self.moved(far_end, selects=True)).written("")
            case "Home" | "End":
                return self.moved(0 if key == "Home" else len(self.text), selects=selects)
            case "ArrowLeft" | "ArrowRight" if self.selection and not selects:
                return self.moved(start if key == "ArrowLeft" else end)
            case "ArrowLeft" | "ArrowRight":
                return self.moved(self.caret + (1 if key == "ArrowRight" else -1), selects=selects)
        return self
