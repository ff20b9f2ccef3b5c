"""What the compose page's script does, for a `Visitor`."""

from django.core.files.uploadedfile import SimpleUploadedFile


class Composer:
    def __init__(self, visitor):
        form = visitor.page.select_one(".composer")
        self.visitor, self.url = visitor, form["action"]
        self.fields = {name: form.find(attrs={"name": name}).get("value", "") for name in ("answers", "to", "subject")}
        self.fields |= {each["name"]: each["value"] for each in form.select("[name=forwards]")}
        self.fields["body"] = form.textarea.text

    def autosave(self, files=None, **fields):
        self.fields |= fields
        uploads = [SimpleUploadedFile(name, content) for name, content in (files or {}).items()]
        return self.visitor.post(f"{self.url}/autosave", {**self.fields, "files": uploads})

    def press(self, button, **fields):
        self.fields |= fields
        response = self.visitor.post(self.url, {**self.fields, "then": button})
        if response.status_code == 307:
            return self.visitor.post(response["Location"], self.fields, Accept="text/html")
        return response


def listed(visitor):
    return [link["href"].partition("?")[0] for link in visitor.page.select(".listing li a")]


def start_reply(visitor, search="from:ops@vendor.test", place=0):
    visitor.get(f"/?q={search}")
    visitor.get(f"{listed(visitor)[place]}/reply")
    return Composer(visitor)
