"""The garage's pages."""

from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe

from vehicles.creatures import READY_CREATURES
from vehicles.fields import uid_of_submission
from vehicles.forms import CharacterForm, OwnTypeForm, VehicleForm
from vehicles.merging import SEEN
from vehicles.models import Character, OwnType, Vehicle
from vehicles.pacing import in_turn
from vehicles.presets import READY_PEOPLE, READY_VEHICLES
from vehicles.previews import StatsPreview, stats_preview
from vehicles.services import add_item, copy_item, set_archived
from vehicles.text import folded

PAGE_SIZE = 48


class Shelf(NamedTuple):
    noun: str
    model: Any
    form: Any
    ready: dict[str, Any]


SHELVES = {
    "vehicles": Shelf("vehicle", Vehicle, VehicleForm, READY_VEHICLES),
    "characters": Shelf(
        "character",
        Character,
        CharacterForm,
        READY_PEOPLE | {key: ready.character for key, ready in READY_CREATURES.items()},
    ),
    "types": Shelf("vehicle type", OwnType, OwnTypeForm, {}),
}


def _shelf(name: str) -> Shelf:
    if name not in SHELVES:
        raise Http404
    return SHELVES[name]


def _own(request: HttpRequest, shelf: str, pk: int) -> Any:
    return get_object_or_404(_shelf(shelf).model, owner=request.user.pk, pk=pk)


def _figures(item: Any) -> StatsPreview:
    if isinstance(item, Character):
        return stats_preview(driver=item.stat_block)
    return stats_preview((item if isinstance(item, Vehicle) else Vehicle(name=item.name, own_type=item)).spec)


@login_required
@require_safe
def browse(request: HttpRequest, shelf: str = "vehicles") -> HttpResponse:
    kind, search, archived = _shelf(shelf), request.GET.get("q", "").strip(), "archived" in request.GET
    wanted = folded(search)
    own = kind.model.objects.filter(owner=request.user.pk, archived=archived, folded_name__contains=wanted)
    ready = {
        key: item
        for key, item in kind.ready.items()
        if not archived and wanted in folded(f"{item.name} {getattr(item, 'type', '')}")
    }
    page = Paginator(own.select_related("own_type") if shelf == "vehicles" else own, PAGE_SIZE)
    context = {
        "shelves": SHELVES,
        "shelf": shelf,
        "search": search,
        "archived": archived,
        "page": page.get_page(request.GET.get("page")),
        "ready": ready,
        "figures": _figures,
    }
    return render(request, "garage/browse.html", context)


def _way_back(request: HttpRequest, shelf: str) -> str:
    back = request.GET.get("back", "")
    if url_has_allowed_host_and_scheme(back, allowed_hosts=None):
        return back
    return reverse("garage-shelf", args=[shelf])


@login_required
def edit(request: HttpRequest, shelf: str, pk: int | None = None) -> HttpResponse:
    kind, back = _shelf(shelf), _way_back(request, shelf)
    if request.method == "POST":
        with in_turn():  # nothing may be saved between the merge and the write
            if pk:
                item = get_object_or_404(kind.model.objects.select_for_update(), owner=request.user.pk, pk=pk)
            else:
                item = kind.model(uid=uid_of_submission(request.POST))
            form = kind.form(request.POST, instance=item, owner_id=request.user.pk)
            if form.is_valid():
                if pk:
                    item.save()
                else:
                    add_item(item)
                messages.success(request, f"{item.name} is saved.")
                return HttpResponseRedirect(back)
    else:
        form = kind.form(instance=_own(request, shelf, pk) if pk else None, owner_id=request.user.pk)
    context = {
        "form": form,
        "shelf": shelf,
        "noun": kind.noun,
        "back": back,
        "figures": _figures(form.instance),
    }
    return render(request, "garage/edit.html", context, status=422 if form.is_bound else 200)


@require_safe
def figures(request: HttpRequest, shelf: str) -> HttpResponse:
    """Open to players too, who make characters on their phones. It only does arithmetic."""
    typed = request.GET.copy()
    typed.pop(SEEN, None)  # nothing saved to merge with
    form = _shelf(shelf).form(typed, prefix=request.GET.get("prefix"), owner_id=request.user.pk or 0)
    form.fields["name"].required = False
    problems = [
        f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items() if name in form.fields
    ]
    shown = None if problems else _figures(form.instance)
    return render(request, "garage/preview.html", {"figures": shown, "problems": problems})


@require_POST
def follow_class(request: HttpRequest) -> HttpResponse:
    """The character's form with the figures of the class and level just chosen. It saves nothing."""
    prefix = request.GET.get("prefix")
    typed = request.POST.copy()
    typed.pop(f"{prefix}-{SEEN}" if prefix else SEEN, None)  # nothing saved to merge with
    form = CharacterForm(typed, prefix=prefix)
    form.fields["name"].required = False
    if not form.new_build or not form.is_valid():
        return HttpResponse(status=204)  # saving will bring the figures, or say what is wrong
    redrawn = CharacterForm(instance=form.instance, prefix=prefix, use_required_attribute=False)
    redrawn.add_weapon_rows(form.instance.weapons, at_least=form.weapon_rows_sent())
    return render(request, "garage/class_reply.html", {"form": redrawn})


@login_required
@require_POST
def duplicate(request: HttpRequest, shelf: str, key: str) -> HttpResponse:
    ready = _shelf(shelf).ready.get(key)
    if not ready and not key.isdecimal():
        raise Http404
    original = ready or _own(request, shelf, int(key))
    item = copy_item(original, request.user.pk, uid_of_submission(request.POST))
    return redirect("garage-edit", shelf, item.pk)


@login_required
@require_POST
def archive(request: HttpRequest, shelf: str, pk: int) -> HttpResponse:
    item = _own(request, shelf, pk)
    set_archived(item, "restore" not in request.POST)
    messages.success(
        request, f"{item.name} is {'archived, and can be restored' if item.archived else 'back'}."
    )
    return redirect("garage-shelf", shelf)
