"""The pages: public ones for players, and the desk for staff."""
