from typing import Any
from urllib.parse import urlsplit

from django.core.management import BaseCommand, CommandParser
from django.urls import reverse

from grading.registry import find_task
from pesterbox.errors import refusing_invalid
from pesterbox.messages import StartRequest
from pesterbox_server.database import open_database
from pesterbox_server.listener import LOOPBACK, Listener
from pesterbox_server.management.conditions import add_episode_arguments, chosen
from pesterbox_server.management.links import open_link
from pesterbox_server.review import playing
from pesterbox_server.review.login import login_link, operator
from pesterbox_server.review.pairs import with_a_case
from pesterbox_server.runner import lifecycle


class Command(BaseCommand):
    help = "Opens a task in your own Chrome, with its instruction, its files, the user's messages and a Finish button."

    def add_arguments(self, parser: CommandParser) -> None:
        add_episode_arguments(parser)
        parser.add_argument("--port", type=int, default=0, help="(default: a free one)")

    def handle(self, *, task: str, seed: int, variant: str, port: int, **options: Any) -> None:
        conditions = chosen(options)[-1].model_dump()
        with refusing_invalid():
            request = StartRequest(task=find_task(task).id, seed=seed, variant=variant, screen="own", **conditions)
        listener = Listener(LOOPBACK, port)
        open_database()
        origin = lifecycle.Origin(port=str(urlsplit(listener.url).port))
        episode = playing.start(with_a_case(request), origin, operator())
        link = listener.url + login_link(reverse("play", args=[episode.id]))
        listener.serve(lambda: open_link(episode.instruction, link))
