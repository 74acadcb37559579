from typing import Any

from django.db import migrations, models


def have_caches_rebuilt(apps: Any, schema_editor: Any) -> None:
    apps.get_model("chases", "Chase").objects.update(release="")


class Migration(migrations.Migration):
    dependencies = [("chases", "0009_cached_state_last")]

    operations = [
        migrations.RemoveField(model_name="step", name="checkpoint"),
        migrations.AddField(model_name="step", name="checkpoint", field=models.BinaryField(null=True)),
        migrations.RemoveIndex(model_name="step", name="step_by_depth"),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(fields=["chase", "struck_by", "depth", "public"], name="step_by_depth"),
        ),
        migrations.RunPython(have_caches_rebuilt, have_caches_rebuilt),
    ]
