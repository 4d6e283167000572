from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("api/v1/", include("sueca_club.api.urls")),
    path("admin/", admin.site.urls),
    path("", include("sueca_club.web.urls")),
]
