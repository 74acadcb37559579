from django.urls import include, path

urlpatterns = [
    path("garage/", include("vehicles.urls")),
    path("", include("chases.urls")),
]

handler400 = "chases.problems.bad_request"
handler403 = "chases.problems.forbidden"
handler404 = "chases.problems.not_found"
handler500 = "chases.problems.crashed"
