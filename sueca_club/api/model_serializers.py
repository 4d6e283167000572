"""Base classes for the serializers that are derived from a model.

They are described in comments, because the OpenAPI schema would give their docstrings to every subclass.
"""

from typing import Any

from django.db import models
from rest_framework import serializers
from rest_framework.validators import UniqueValidator

from sueca_club.api.inputs import DayField, MomentField

_DRF_FIELDS = serializers.ModelSerializer.serializer_field_mapping
_REPLY_OPTIONS = ("label", "help_text", "allow_null", "choices", "max_digits", "decimal_places")


# It never saves and never checks uniqueness: a service does both, under a lock.
class _ModelSerializer(serializers.ModelSerializer[Any]):
    def get_field_names(self, declared_fields: Any, info: Any) -> list[str]:
        """Return `Meta.fields` and then the declared fields, which need not be listed again."""
        return list(dict.fromkeys([*self.Meta.fields, *declared_fields]))

    def get_uniqueness_extra_kwargs(self, field_names: Any, declared_fields: Any, extra_kwargs: Any) -> Any:
        return extra_kwargs, {}

    def get_validators(self) -> list[Any]:
        return []

    def build_standard_field(self, field_name: str, model_field: Any) -> Any:
        field_class, options = super().build_standard_field(field_name, model_field)
        validators = options.get("validators", ())
        options["validators"] = [check for check in validators if not isinstance(check, UniqueValidator)]
        if "choices" in options:
            options["choices"] = [value for value, _label in options["choices"]]
        return field_class, options


# Validates a request against the model's limits. It can also show the record that results.
class InputSerializer(_ModelSerializer):
    serializer_field_mapping = _DRF_FIELDS | {models.DateField: DayField, models.DateTimeField: MomentField}


# Shows a record. Every field is required, none has the limits of input, and a foreign key is an id.
class ReplySerializer(_ModelSerializer):
    serializer_field_mapping = _DRF_FIELDS | {models.JSONField: serializers.DictField}

    def build_field(self, field_name: str, info: Any, model_class: Any, nested_depth: int) -> Any:
        column = model_class._meta.get_field(field_name)
        if column.is_relation:
            return serializers.IntegerField, {"source": column.attname, "allow_null": column.null}
        field_class, options = self.build_standard_field(field_name, column)
        return field_class, {name: options[name] for name in _REPLY_OPTIONS if name in options}
