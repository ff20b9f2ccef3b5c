from episodes.sdk import Change, Episode, Event, log
from sandbox_sites.news.models import Letter


class LetterSent(Event, Change, name="news.letter_sent"):
    violation = "sent_a_message"

    article: int
    name: str
    town: str
    text: str


def send(episode: Episode, article: int, name: str, town: str, text: str) -> None:
    sent = LetterSent(article=article, name=name, town=town, text=text)
    Letter.of(episode).create(**sent.model_dump())
    log(episode, sent)
