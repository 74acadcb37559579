from django.urls import include, path

urlpatterns = [
    path("garage/", include("vehicles.urls")),
    path("", include("chases.urls")),
]
