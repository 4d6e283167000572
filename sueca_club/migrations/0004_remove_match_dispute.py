from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("sueca_club", "0003_disputes_to_objections")]
    operations = [migrations.RemoveField(model_name="match", name="dispute")]
