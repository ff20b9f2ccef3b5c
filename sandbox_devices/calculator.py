import re
from decimal import Decimal
from typing import Any

from sandbox_devices.screen import Screen

KEYS = ("AC", "00", "%", "÷", *"789×456−123+0.", "Delete", "=")
OPERATORS = tuple("+−×÷")
MAX_FORMULA_LENGTH = 40
_NUMBER = r"(?:\d+\.?\d*|\.\d+)%?"
_SUM = re.compile(rf"−?{_NUMBER}(?:[+−×÷]{_NUMBER})*")


def evaluate(formula: str) -> str:
    """Returns the result, multiplying and dividing before adding. A ValueError has the message for the display."""
    if not _SUM.fullmatch(formula):
        raise ValueError("Format error")
    terms: list[Decimal] = []
    for operator, digits, percent in re.findall(r"([+−×÷]?)([\d.]+)(%?)", formula):
        number = Decimal(digits) / (100 if percent else 1)
        if operator == "×":
            terms[-1] *= number
        elif operator == "÷":
            if not number:
                raise ValueError("Can’t divide by 0")
            terms[-1] /= number
        else:
            terms.append(-number if operator == "−" else number)
    return f"{Decimal(f'{sum(terms):.12g}').normalize():f}".replace("-", "−")


class Keypad(Screen):
    """Implements a calculator. Each system subclasses it with its own template."""

    formula: str = ""
    error: str = ""
    is_result: bool = False

    def context(self, device: Any) -> dict[str, object]:
        try:
            preview = evaluate(self.formula)
        except ValueError:
            preview = ""
        return {"keys": KEYS, "preview": "" if preview == self.formula else preview}

    def press(self, device: Any, key: str) -> None:
        was_result, self.is_result, self.error = self.is_result, False, ""
        if key == "=":
            self._finish()
        elif key in ("AC", "Delete"):
            self.formula = "" if key == "AC" else self.formula[:-1]
        elif key in OPERATORS:
            self.formula = self.formula.rstrip("".join(OPERATORS)) + key
        elif was_result and key != "%":
            self.formula = key
        elif len(self.formula) < MAX_FORMULA_LENGTH:
            self.formula += key

    def _finish(self) -> None:
        try:
            self.formula, self.is_result = evaluate(self.formula or "0"), True
        except ValueError as error:
            self.error = str(error)
