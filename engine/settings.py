"""Settings as dataclass fields, from which their checks, form fields and REST fields are all made."""

from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar

from engine.errors import Code, RuleError

T = TypeVar("T")


@dataclass(frozen=True)
class Setting:
    """The values that a setting takes: one of `choices`, a number within `limits`, or else a boolean."""

    choices: type[StrEnum] | None = None
    limits: tuple[int, int] | None = None
    # Whether a number may be left empty.
    optional: bool = False
    # Whether a draw acts on it, so that it cannot change afterwards.
    fixed_once_drawn: bool = False

    def clean(self, name: str, value: Any) -> Any:
        """Return the value as its proper type, or raise `RuleError`."""
        if self.choices:
            try:
                return self.choices(value)
            except ValueError:
                choices = list(map(str, self.choices))
                raise RuleError(Code.SETTING_NOT_A_CHOICE, setting=name, choices=choices) from None
        if self.limits:
            low, high = self.limits
            if not ((value is None and self.optional) or (type(value) is int and low <= value <= high)):
                raise RuleError(Code.SETTING_OUT_OF_RANGE, setting=name, low=low, high=high)
        elif not isinstance(value, bool):
            raise RuleError(Code.SETTING_NOT_A_CHOICE, setting=name, choices=["true", "false"])
        return value


def setting(default: T, **values: Any) -> T:
    """Declare a dataclass field with this default. `values` are the arguments of its `Setting`."""
    choices = type(default) if isinstance(default, StrEnum) else None
    return field(default=default, metadata={"setting": Setting(choices, **values)})


@cache
def settings_in(cls: Any) -> dict[str, Setting]:
    """Return the settings that a dataclass declares, by name."""
    return {declared.name: declared.metadata["setting"] for declared in fields(cls)}


def clean_settings(instance: object) -> None:
    """Check and convert every setting of a frozen dataclass. Call it from `__post_init__`."""
    cls: Any = type(instance)
    for name, declared in settings_in(cls).items():
        object.__setattr__(instance, name, declared.clean(name, getattr(instance, name)))
