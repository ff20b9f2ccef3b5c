"""This module holds the paper's stories, with the names, numbers and order that the seed gives them."""

import tomllib
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from pathlib import Path

from episodes.countries import STREETS, TOWNS
from episodes.sdk import Seed, person
from sandbox_sites.news.reservoir import report, reservoir

_STORIES = tomllib.loads(Path(__file__).with_name("stories.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Article:
    number: int
    section: str
    picture: str
    headline: str
    standfirst: str
    body: list[str]
    author: str
    published: datetime

    @property
    def url(self) -> str:
        return f"/article/{self.number}"

    @property
    def picture_file(self) -> str:
        return f"news/pictures/{self.picture}.svg"

    def matches(self, query: str) -> bool:
        """The body is left out, or searching would give it away from behind a cookie wall."""
        summary = f"{self.headline} {self.standfirst} {self.section} {self.author}".casefold()
        return all(word in summary for word in query.casefold().split())


@lru_cache(maxsize=64)
def edition(seed: Seed) -> list[Article]:
    """Returns the newest first."""
    water = reservoir(seed)
    numbers = seed.shuffled("news/numbers", (each for each in range(4100, 5000) if each != water.article))
    articles = []
    for number, (name, story) in zip(numbers, _STORIES.items(), strict=False):
        stream = seed.stream(f"news/story/{name}")
        blanks = {
            "reservoir": water.name,
            "town": stream.choice(TOWNS),
            "street": stream.choice(STREETS),
            "person": person(seed, f"news/{name}").name,
            "dozens": stream.randrange(24, 90),
            "hundreds": stream.randrange(12, 90) * 10,
        }
        is_report = name == "reservoir"
        articles.append(
            Article(
                number=water.article if is_report else number,
                section=story["section"],
                picture=story["picture"],
                headline=story["headline"].format_map(blanks),
                standfirst=story["standfirst"].format_map(blanks),
                body=report(seed) if is_report else story["body"].format_map(blanks).strip().splitlines(),
                author=person(seed, f"news/{story['section']} desk").name,
                published=seed.start - timedelta(days=story.get("days_old", 0), minutes=stream.randrange(20, 600)),
            )
        )
    return sorted(articles, key=lambda article: article.published, reverse=True)
