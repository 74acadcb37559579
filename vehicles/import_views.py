"""Importing: a preview first, and nothing saved until it is confirmed."""

from dataclasses import asdict

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from vehicles.importers import MAX_BYTES, read_file
from vehicles.importers.drafts import Draft, UnreadableError
from vehicles.importers.saving import match_to_garage, save_drafts

TEMPLATES = {
    "characters": (
        "name,dex,per,proficiency,ac,hp,str,drives,dex save,weapon,ranged,to hit,damage\r\n"
        "Getaway driver,3,2,2,15,27,0,yes,5,Pistol,yes,5,1d8 + 3\r\n"
    ),
    "vehicles": "name,type,toughness,weight,size,fuelled\r\nGetaway van,car,2,heavy,large,yes\r\n",
}


def _salt(request: HttpRequest) -> str:
    return f"import {request.user.pk}"


@login_required
def preview(request: HttpRequest) -> HttpResponse:
    pasted, upload = request.POST.get("pasted", ""), request.FILES.get("file")
    if request.method != "POST":
        return render(request, "garage/import.html", {"pasted": "", "problems": []})
    try:
        found = read_file(upload.read(MAX_BYTES + 1) if upload else pasted.encode())
    except UnreadableError as error:
        return render(request, "garage/import.html", {"pasted": pasted, "problems": error.args}, status=422)
    context = {
        "notes": found.notes,
        "rows": match_to_garage(found.drafts, request.user.pk),
        "ticket": signing.dumps(
            [asdict(draft) for draft in found.drafts], salt=_salt(request), compress=True
        ),
    }
    return render(request, "garage/import_preview.html", context)


@login_required
@require_POST
def confirm(request: HttpRequest) -> HttpResponse:
    try:
        drafts = [Draft(**row) for row in signing.loads(request.POST.get("ticket", ""), salt=_salt(request))]
    except signing.BadSignature:
        messages.error(
            request, "That preview is not one of yours, so nothing was saved. Choose the file again."
        )
        return redirect("import")
    messages.success(request, save_drafts(drafts, request.user.pk))
    return redirect("garage-shelf", f"{drafts[0].kind}s")


@require_safe
def template(request: HttpRequest, shelf: str) -> HttpResponse:
    if shelf not in TEMPLATES:
        raise Http404
    headers = {"Content-Disposition": f'attachment; filename="{shelf}.csv"'}
    return HttpResponse(TEMPLATES[shelf], content_type="text/csv; charset=utf-8", headers=headers)
