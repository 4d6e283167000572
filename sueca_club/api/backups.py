"""Backups, and clubs going out and coming in."""

from functools import partial
from typing import IO, Any

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from sueca_club.access.rights import find, require_site_owner
from sueca_club.api.base import Serializer, View, route
from sueca_club.api.clubs.clubs import ClubSerializer
from sueca_club.api.errors import ErrorSerializer
from sueca_club.api.inputs import short_text
from sueca_club.backups import automatic, clubs, container, files, loading, retention, scratch, site
from sueca_club.exceptions import TooLarge
from sueca_club.models import Club, Role

_A_ZIP: dict[Any, Any] = {(200, files.ZIP): OpenApiTypes.BINARY}


class AttemptsSerializer(Serializer):
    made_at = serializers.DateTimeField(allow_null=True)
    failed_at = serializers.DateTimeField(allow_null=True, help_text="Null unless the last attempt failed.")
    failure = serializers.CharField(allow_blank=True)


class CopyFolderSerializer(Serializer):
    copy_folder = short_text(allow_null=True, allow_blank=True)


class BackupsSerializer(CopyFolderSerializer):
    automatic = serializers.BooleanField(help_text="False on PostgreSQL.")
    folder = serializers.CharField()
    backup = AttemptsSerializer()
    copy = AttemptsSerializer()


class _ZipView(View):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # A caller may accept only the zip, and errors are JSON all the same.
        return super().perform_content_negotiation(request, force=True)


class ClubArchiveView(_ZipView):
    @route(_A_ZIP)
    def get(self, request: Request, slug: str) -> FileResponse:
        """For the club's owners. It holds no password, token or key."""
        club = find(Club, self.by, Role.OWNER, slug=slug)
        return files.download(clubs.file_name(club), partial(clubs.write_club, club.pk, self.by))


class SiteArchiveView(_ZipView):
    @route(_A_ZIP)
    def get(self, request: Request) -> FileResponse:
        """For the site's owner: a backup of everything."""
        require_site_owner(self.by)
        return files.download(retention.name_for_now(), site.write_backup)


class SiteClubsView(View):
    @extend_schema(
        request={files.ZIP: OpenApiTypes.BINARY}, responses={201: ClubSerializer, "4XX": ErrorSerializer}
    )
    def post(self, request: Request) -> Response:
        """For the site's owner: load a club's archive, which is the whole body, as a new club."""
        require_site_owner(self.by)
        with files.spare_file() as file:
            self._receive(file)
            with scratch.opened(file) as archive:
                return Response(ClubSerializer(loading.load_club(archive, self.by)).data, 201)

    def _receive(self, file: IO[bytes]) -> None:
        request = self.request._request
        # Django takes a body that comes in chunks, with no length, for an empty one.
        in_chunks = "Transfer-Encoding" in request.headers and not request.META.get("CONTENT_LENGTH")
        body = request.META["wsgi.input"] if in_chunks else request
        while chunk := body.read(container.MEGABYTE):
            file.write(chunk)
            if file.tell() > container.MAX_UPLOAD_SIZE:
                raise TooLarge(container.MAX_UPLOAD_SIZE)


class SiteBackupsView(View):
    @route({200: BackupsSerializer})
    def get(self, request: Request) -> Response:
        """For the site's owner: when the last automatic backup and its copy were made, or failed."""
        return Response(BackupsSerializer(automatic.status(self.by)).data)

    @route({200: BackupsSerializer})
    def post(self, request: Request) -> Response:
        """Back up and copy now. The answer says whether each worked."""
        automatic.back_up_now(self.by)
        return self.get(request)

    @route({200: BackupsSerializer}, CopyFolderSerializer)
    def patch(self, request: Request) -> Response:
        """Choose the second folder, or none, and back up now."""
        require_site_owner(self.by)
        automatic.choose_copy_folder(self.by, self.read(CopyFolderSerializer)["copy_folder"] or "")
        return self.post(request)
