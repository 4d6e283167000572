"""The desk: where staff run a club and its tournaments."""
