from sueca_club.api.base import View

ROUTES: dict[str, type[View]] = {}
