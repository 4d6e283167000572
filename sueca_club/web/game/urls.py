from django.urls import path

from sueca_club.web.game import practice, rules

urlpatterns = [
    path("practice/", practice.practice, name="practice"),
    path("stages/<int:pk>/rules/", rules.rules, name="rules"),
]
