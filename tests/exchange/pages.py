"""Submits the import pages' forms as a browser would."""

from django.core.files.uploadedfile import SimpleUploadedFile
from lxml import html


def upload(client, url, data, **fields):
    file = SimpleUploadedFile("upload", data.encode() if isinstance(data, str) else data)
    return client.post(url, {"file": file, **fields})


def confirm(client, preview, **fields):
    (form,) = html.fromstring(preview.text).xpath("//form[.//input[@name='carried']]")
    return client.post(preview.request["PATH_INFO"], dict(form.form_values()) | fields)


def words(response):
    return " ".join(html.fromstring(response.text).text_content().split())
