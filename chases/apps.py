from django.apps import AppConfig
from django.db.models.signals import post_save


class ChasesConfig(AppConfig):
    name = "chases"

    def ready(self) -> None:
        from chases.tables import show_new_name

        post_save.connect(show_new_name, "vehicles.Character")
