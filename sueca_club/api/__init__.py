"""REST, under /api/v1/. A module holds the shapes and the views of one subject."""
