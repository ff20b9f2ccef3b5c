from sandbox_devices.ios.sdk import App, Ios, ListScreen, Row, Section


class Recordings(ListScreen):
    began: float | None = None

    def items(self, device: Ios) -> list[Section]:
        if self.began is None:
            button = Row("Record", self.record, icon="mic", style="destructive")
        else:
            button = Row("Stop", self.stop, icon="square", value=self._length(device), style="destructive")
        memos = [Row(each) for each in reversed(device.read(self.bundle_id))]
        return [Section([button]), Section(memos, "All Recordings", "" if memos else "Recordings will appear here.")]

    def record(self, device: Ios) -> None:
        self.began = device.episode.time

    def stop(self, device: Ios) -> None:
        device.append(self.bundle_id, f"New Recording, {self._length(device)}")
        self.began = None

    def _length(self, device: Ios) -> str:
        minutes, seconds = divmod(int(device.episode.time - (self.began or 0)), 60)
        return f"{minutes}:{seconds:02}"


APP = App(
    bundle_id="com.apple.VoiceMemos",
    name="Voice Memos",
    icon="audio-lines",
    background="#161618",
    ink="#ff453a",
    main=Recordings,
)
