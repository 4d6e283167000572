"""The log of changes, and the actions that it records."""

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils.translation import gettext_lazy as _

from sueca_club.models.accounts import User
from sueca_club.models.clubs import Club
from sueca_club.models.matches import Match
from sueca_club.models.players import Player
from sueca_club.models.stages import Stage
from sueca_club.models.tournaments import Entry, Tournament


class Action(models.TextChoices):
    CLUB_CREATED = "club_created", _("Club created")
    CLUB_CHANGED = "club_changed", _("Club changed")
    CLUB_LOADED = "club_loaded", _("Club loaded from an archive")
    CLUB_BINNED = "club_binned", _("Club put in the bin")
    CLUB_RESTORED = "club_restored", _("Club restored from the bin")
    STAFF_CHANGED = "staff_changed", _("Staff changed")
    STAFF_INVITED = "staff_invited", _("Invitation made")
    INVITATION_REVOKED = "invitation_revoked", _("Invitation taken back")
    RESET_LINK_MADE = "reset_link_made", _("Link for a new password made")
    PLAYER_ADDED = "player_added", _("Player added")
    PLAYER_RENAMED = "player_renamed", _("Player renamed")
    PLAYERS_MERGED = "players_merged", _("Two records merged")
    PLAYER_ANONYMISED = "player_anonymised", _("Name removed")
    SEASON_CHANGED = "season_changed", _("Season saved")
    PARTNERSHIP_ADDED = "partnership_added", _("Partnership added")
    TOURNAMENT_CREATED = "tournament_created", _("Tournament created")
    TOURNAMENT_CHANGED = "tournament_changed", _("Tournament changed")
    TOURNAMENT_FINISHED = "tournament_finished", _("Tournament finished")
    TOURNAMENT_REOPENED = "tournament_reopened", _("Tournament reopened")
    TOURNAMENT_BINNED = "tournament_binned", _("Tournament put in the bin")
    TOURNAMENT_RESTORED = "tournament_restored", _("Tournament restored from the bin")
    TOURNAMENT_DELETED = "tournament_deleted", _("Tournament deleted for good")
    STAGE_ADDED = "stage_added", _("Stage added")
    STAGE_CHANGED = "stage_changed", _("Stage changed")
    STAGE_REMOVED = "stage_removed", _("Stage removed")
    GROUPS_SET = "groups_set", _("Groups set")
    ENTRY_ADDED = "entry_added", _("Entered")
    ENTRY_CHANGED = "entry_changed", _("Entry changed")
    NUMBERS_SWAPPED = "numbers_swapped", _("Numbers swapped")
    ENTRY_REMOVED = "entry_removed", _("Taken off the list")
    ENTRY_WAITING = "entry_waiting", _("Put on the waiting list")
    ENTRIES_MERGED = "entries_merged", _("Two entries merged")
    ENTRIES_IMPORTED = "entries_imported", _("Entries imported")
    RESULTS_IMPORTED = "results_imported", _("Results imported")
    IMPORT_TAKEN_BACK = "import_taken_back", _("Import taken back")
    DOOR_CHANGED = "door_changed", _("Noted at the door")
    PAYMENT_RECORDED = "payment_recorded", _("Money recorded")
    PAYMENT_STRUCK = "payment_struck", _("Money struck out")
    PAYMENT_RESTORED = "payment_restored", _("Money restored")
    SIGN_UP_DECLINED = "sign_up_declined", _("Sign-up declined")
    PRIZES_CHANGED = "prizes_changed", _("Prizes changed")
    KEY_REPLACED = "key_replaced", _("Private key replaced")
    STATUS_CHANGED = "status_changed", _("Status changed")
    SUBSTITUTION = "substitution", _("Players changed")
    ABSENCE_SET = "absence_set", _("Absence changed")
    DRAW_ASKED = "draw_asked", _("Draw asked for")
    DRAW_FAILED = "draw_failed", _("Draw failed")
    ROUND_DRAWN = "round_drawn", _("Round drawn")
    ROUND_TYPED = "round_typed", _("Round typed in")
    ROUND_PUBLISHED = "round_published", _("Round published")
    ROUND_TAKEN_BACK = "round_taken_back", _("Round taken back")
    ROUND_UNPUBLISHED = "round_unpublished", _("Round made a draft again")
    ROUND_RESTORED = "round_restored", _("Round brought back")
    TABLE_ADDED = "table_added", _("Table added")
    TABLE_REMOVED = "table_removed", _("Table removed")
    SEATS_SWAPPED = "seats_swapped", _("Seats swapped")
    CALLED_UP = "called_up", _("Place given to the next in line")
    RESEATED = "reseated", _("Seat given to another entry")
    STOOD_IN = "stood_in", _("Seat given to a player who was sitting out")
    SEAT_RETURNED = "seat_returned", _("Seat given back")
    CATCH_UPS_ADDED = "catch_ups_added", _("Catch-up matches added")
    DATES_SET = "dates_set", _("Dates set")
    MATCH_MOVED = "match_moved", _("Match moved to another day")
    FRIENDLY_STARTED = "friendly_started", _("Friendly started")
    HAND_ADDED = "hand_added", _("Hand entered")
    HAND_CORRECTED = "hand_corrected", _("Hand corrected")
    HAND_STRUCK = "hand_struck", _("Hand struck out")
    HAND_RESTORED = "hand_restored", _("Hand restored")
    RESULT_SET = "result_set", _("Result entered")
    RESULT_CORRECTED = "result_corrected", _("Result corrected")
    RESULT_CONFIRMED = "result_confirmed", _("Result confirmed")
    RESULT_UNCONFIRMED = "result_unconfirmed", _("Confirmation taken back")
    DISPUTE_RAISED = "dispute_raised", _("Disputed")
    DISPUTE_ENDED = "dispute_ended", _("Dispute ended")
    DISPUTE_REOPENED = "dispute_reopened", _("Dispute reopened")
    CLOCK_SET = "clock_set", _("Clock set")
    FORFEIT_CHANGED = "forfeit_changed", _("Result follows from another change")
    WALKOVER_KEPT = "walkover_kept", _("Walkover stands")
    PLAY_SET_ASIDE = "play_set_aside", _("Play set aside")
    PLAY_RESTORED = "play_restored", _("Play restored")
    ADJUSTMENT_MADE = "adjustment_made", _("Adjustment made")
    ADJUSTMENT_STRUCK = "adjustment_struck", _("Adjustment struck out")
    ADJUSTMENT_RESTORED = "adjustment_restored", _("Adjustment restored")
    PLAY_OFF_RECORDED = "play_off_recorded", _("Play-off recorded")
    PLAY_OFF_STRUCK = "play_off_struck", _("Play-off struck out")
    PLAY_OFF_RESTORED = "play_off_restored", _("Play-off restored")


# The actions that make an entry.
ENTERING = (Action.ENTRY_ADDED, Action.ENTRY_WAITING)


class LogEntry(models.Model):
    """One line of the log. It refers to people by id. Only a rename or a merge also stores a name."""

    at = models.DateTimeField(auto_now_add=True)
    action = models.CharField(max_length=32)
    # If both are null, the site made the change by itself, or someone made it with a friendly's key.
    by_user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    by_entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")

    club = models.ForeignKey(Club, models.PROTECT, related_name="log")
    tournament = models.ForeignKey(Tournament, models.PROTECT, null=True, related_name="log")
    stage = models.ForeignKey(Stage, models.SET_NULL, null=True, related_name="+")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="log")
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    # Subjects that have no column, such as a round's number or a hand's id.
    about = models.JSONField(default=dict)
    before = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    after = models.JSONField(null=True, encoder=DjangoJSONEncoder)

    # A random number that the lines of one action share, so that one undo takes them all back.
    batch = models.BigIntegerField(null=True, db_index=True)
    # Data that only an undo needs, such as the tables of a round that was taken back.
    undo_data = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    undone = models.BooleanField(default=False)
    # A step of an import or a merge. The log shows the whole as one line, and no step is undone alone.
    folded = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(Action(self.action).label)
