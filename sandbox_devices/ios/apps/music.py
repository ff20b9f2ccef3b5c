from functools import partial

from sandbox_devices.ios.sdk import App, Ios, ListScreen, Row, Section

_SONGS = {
    "Slow Ferry": "The Tanyard Trio",
    "Paper Lanterns": "Odile Quill",
    "North of the Weir": "Harrier Close",
    "Second Summer": "Odile Quill",
    "Night Bus": "Millrace",
    "Juniper": "The Tanyard Trio",
}


class Songs(ListScreen):
    prompt = "Search"

    playing: str = ""

    def items(self, device: Ios) -> list[Section]:
        songs = [
            Row(song, partial(self.play, song=song), subtitle=artist, icon="music", tile=f"oklch(.66 .15 {place * 60})")
            for place, (song, artist) in enumerate(_SONGS.items())
            if self.matches(f"{song} {artist}")
        ]
        pause = Row("Pause", partial(self.play, song=""), subtitle=self.playing, icon="pause")
        return [*([Section([pause], "Now Playing")] if self.playing else []), Section(songs, "Songs")]

    def play(self, device: Ios, song: str) -> None:
        self.playing = song


APP = App(
    bundle_id="com.apple.Music",
    name="Music",
    icon="music",
    background="linear-gradient(#fb5c74, #fa233b)",
    tint="#fa233b",
    main=Songs,
)
