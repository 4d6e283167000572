"""Which migrations a database has had, and what its models looked like then."""

from collections.abc import Iterable

from django.apps.registry import Apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from sueca_club.backups.tables import APP

# Making models from migrations takes longer than backing up a small club.
_models_after: dict[frozenset[tuple[str, str]], Apps] = {}


def are_known(migrations: Iterable[str]) -> bool:
    on_disk = MigrationLoader(None).disk_migrations
    squashed = {key for migration in on_disk.values() for key in migration.replaces}
    return all((APP, name) in on_disk or (APP, name) in squashed for name in migrations)


def applied() -> list[str]:
    return sorted(name for app, name in MigrationRecorder(connection).applied_migrations() if app == APP)


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def models_now() -> Apps:
    """Return the historical models that match the migrations which the database has had."""
    loader = MigrationLoader(connection)
    done = frozenset(key for key in loader.graph.nodes if key in loader.applied_migrations)
    if done not in _models_after:
        _models_after[done] = loader.project_state(sorted(done)).apps
    return _models_after[done]


def create(migrations: Iterable[str]) -> Apps:
    """Give an empty database the tables that it would have after these migrations of ours."""
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    others = [key for key in MigrationLoader(None).disk_migrations if key[0] != APP]
    for app, name in [*others, *((APP, name) for name in migrations)]:
        recorder.record_applied(app, name)
    apps = models_now()
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            if model._meta.managed and not model._meta.proxy:
                editor.create_model(model)
    return apps


def catch_up() -> None:
    """Apply the migrations that the database lacks."""
    executor = MigrationExecutor(connection)
    if plan := executor.migration_plan(targets := executor.loader.graph.leaf_nodes()):
        executor.migrate(targets, plan)
