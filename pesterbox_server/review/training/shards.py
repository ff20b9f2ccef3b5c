"""Writes rows to Parquet files as they come, with a bounded number in memory."""

import json
from collections.abc import Sequence
from pathlib import Path

from pesterbox.extras import extra
from pesterbox_server.review.training.rows import Row

with extra("pyarrow"):
    import pyarrow as pa
    import pyarrow.parquet as pq

PATTERN = "train-*.parquet"
ROW_GROUP_BYTES = 16 * 2**20
ROW_GROUPS_A_FILE = 32
"""A file's writer holds something for each of its row groups until it is closed."""

_MESSAGES = pa.list_(
    pa.struct({"role": pa.string(), "content": pa.list_(pa.struct({"type": pa.string(), "text": pa.string()}))})
)
_FACTS = {
    "images": pa.list_(pa.struct({"bytes": pa.binary(), "path": pa.string()})),
    "episode": pa.string(),
    "task": pa.string(),
    "seed": pa.int64(),
    "step": pa.int32(),
    "target": pa.string(),
    "target_box": pa.list_(pa.int32()),
    "interruption": pa.string(),
    "after_slip": pa.bool_(),
}
# This makes the `datasets` library decode the column as pictures.
_METADATA = {"huggingface": json.dumps({"info": {"features": {"images": [{"_type": "Image"}]}}})}


class Shards:
    def __init__(self, folder: Path, columns_of_messages: Sequence[str]) -> None:
        self._folder = folder
        self._schema = pa.schema(dict.fromkeys(columns_of_messages, _MESSAGES) | _FACTS, _METADATA)
        self._writer: pq.ParquetWriter | None = None
        self._rows: list[Row] = []
        self._bytes = self._row_groups = 0

    def add(self, row: Row) -> None:
        self._rows.append(row)
        self._bytes += sum(len(image["bytes"]) for image in row["images"])
        if self._bytes >= ROW_GROUP_BYTES:
            self._flush()

    def close(self) -> None:
        if self._rows:
            self._flush()
        if self._writer:
            self._writer.close()

    def _flush(self) -> None:
        number, place = divmod(self._row_groups, ROW_GROUPS_A_FILE)
        if not (self._writer and place):
            if self._writer:
                self._writer.close()
            file = self._folder / PATTERN.replace("*", f"{number:05}")
            # A screenshot is in several rows' histories, and a dictionary this large stores it once.
            self._writer = pq.ParquetWriter(file, self._schema, dictionary_pagesize_limit=4 * ROW_GROUP_BYTES)
        self._writer.write_table(pa.Table.from_pylist(self._rows, self._schema))
        self._rows, self._bytes, self._row_groups = [], 0, self._row_groups + 1
