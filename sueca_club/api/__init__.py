"""The REST API, under /api/v1/. Each module holds the serializers and the views of one subject."""
