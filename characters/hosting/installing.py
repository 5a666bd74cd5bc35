"""What a browser needs to install the app, and to open it without the server."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

COVER = "#35161a"  # as in static/web/base.css
ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable", 512, "maskable"))


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"offline/{name}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in ICONS
    ]
    app = {
        "id": "/",
        "name": "Mano a Mano",
        "short_name": "Mano a Mano",
        "description": "Build characters, and play them with or without a signal.",
        "start_url": "/",
        "display": "standalone",
        "theme_color": COVER,
        "background_color": COVER,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """At the root, so that it serves every page. Its text names the release, so each renews it."""
    scripts = [static("offline/copies.js"), static("offline/worker.js")]
    return HttpResponse(f"importScripts(...{json.dumps(scripts)});\n", "text/javascript")


@require_safe
@cache_control(no_cache=True)
def away(request: HttpRequest) -> HttpResponse:
    """Drawn without the request: a device keeps it whoever is signed in."""
    return HttpResponse(render_to_string("offline/away.html"))
