"""The engine's codes and reasons, in the reader's language."""
