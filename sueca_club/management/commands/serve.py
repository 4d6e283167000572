"""`sueca-club serve`: migrate, then run the web server, the workers and beat."""

import os
from argparse import ArgumentParser
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.checks import Tags
from django.core.management import BaseCommand, CommandError
from django.urls import reverse
from django.utils.translation import gettext as _

from sueca_club.access.rights import SITE
from sueca_club.backups import automatic
from sueca_club.queries.clubs.addresses import is_loopback, lan_addresses
from sueca_club.runtime import broker, database, server, welcome
from sueca_club.services.accounts.first_run import first_run_key


class Command(BaseCommand):
    help = _("Migrate, then serve the site with its worker and beat.")
    # The other checks would load every view into this process, which only watches the ones that serve.
    requires_system_checks = (Tags.security,)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--lan", action="store_true", help=_("let phones on this network in"))
        where.add_argument("--host", metavar="ADDRESS", help=_("listen on this IP address"))
        parser.add_argument("--processes", type=int, default=1, metavar="N", help=_("how many web processes"))
        parser.add_argument("--no-worker", action="store_true", help=_("leave tasks to separate workers"))
        parser.add_argument(
            "--backup-dir", metavar="FOLDER", help=_("copy the backups here too, from now on")
        )

    def handle(
        self,
        *args: Any,
        port: int,
        lan: bool,
        host: str | None,
        processes: int,
        no_worker: bool,
        backup_dir: str | None,
        **options: Any,
    ) -> None:
        host = self._address(host, lan)
        if processes < 1:
            raise CommandError(_("--processes must be at least 1."))
        if processes > 1 and not (settings.DATABASE_URL and settings.REDIS_URL):
            detail = _(
                "Several processes need DATABASE_URL and REDIS_URL. Set both, or leave out --processes."
            )
            raise CommandError(detail)
        if no_worker and not settings.REDIS_URL:
            raise CommandError(_("Separate workers need a broker. Set REDIS_URL, or leave out --no-worker."))
        if not 0 < port < 2**16 or not server.is_port_free(host, port):
            detail = _(
                "Port %(port)d cannot be used. Is Sueca Club already running? Try another with --port."
            )
            raise CommandError(detail % {"port": port})
        if settings.REDIS_URL:
            broker.require_redis()
        with database.serving_alone():
            if backup_dir is not None:
                self._copy_backups_to(backup_dir)
            database.migrate()
            self._welcome(host, port, lan)
            with automatic.closing_backup():
                server.serve(host, port, any_host_name=lan, with_workers=not no_worker, processes=processes)

    def _address(self, typed: str | None, lan: bool) -> str:
        if lan and settings.HTTPS_HOST:
            detail = _(
                "With SUECA_HTTPS_HOST set, only the proxy may reach the site. Use --host in place of --lan."
            )
            raise CommandError(detail)
        if typed is None:
            return "0.0.0.0" if lan else "127.0.0.1"
        with suppress(ValueError):
            if server.can_listen(host := str(ip_address(typed))):
                return host
        raise CommandError(_("--host must be an IP address of this computer, or 0.0.0.0 for all of them."))

    def _copy_backups_to(self, typed: str) -> None:
        folder = typed and str(Path(typed).expanduser().absolute())
        with database.explaining_errors():
            # A USB stick that was left at home must not stop the site from starting.
            automatic.choose_copy_folder(SITE, folder, must_exist=False)

    def _welcome(self, host: str, port: int, lan: bool) -> None:
        proxy = settings.HTTPS_HOST
        site_url = f"https://{proxy}" if proxy else f"http://{server.host_name(host)}:{port}"
        lines = [_("Sueca Club is at %(url)s (Ctrl+C stops it)") % {"url": f"{site_url}/"}]
        if not settings.DATABASE_URL:
            lines.append(_("Its data is in %(folder)s") % {"folder": settings.DATA_DIR})
            if copies := automatic.copy_folder():
                found = _("Backups are copied to %(folder)s")
                missing = _("Backups will be copied to %(folder)s, which is not there now.")
                lines.append((found if os.path.isdir(copies) else missing) % {"folder": copies})  # noqa: PTH112
        if lan and (addresses := lan_addresses()):
            url, *others = (f"http://{address}:{port}/" for address in addresses)
            lines += ["", _("Phones on this network can open %(url)s") % {"url": url}, welcome.qr_code(url)]
            lines += [_("If that does not open, try %(url)s") % {"url": other} for other in others]
        elif lan:
            lines += ["", _("This computer is on no network, so phones cannot reach it yet.")]
        elif not proxy and is_loopback(host):
            hint = _("Only this computer can open it. To let phones in, start it with: %(command)s")
            lines.append(hint % {"command": f"{settings.COMMAND} serve --lan"})
        if key := first_run_key():
            link = site_url + reverse("first-run", args=[key])
            lines += ["", _("To make your account, open this link. It works once."), link]
            welcome.open_when_ready(link, host, port)
        self.stdout.write("\n".join(lines) + "\n")
        self.stdout.flush()
