from django.http import HttpResponse


def keep(response: HttpResponse, character: int) -> HttpResponse:
    """Lets a device keep this with its copy of a character. It keeps nothing without the mark."""
    response["Mano-Keep"] = character
    return response
