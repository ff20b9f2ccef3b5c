"""Runs the evals that standard input describes, each with a scripted mock model, and writes what their logs hold.

A turn of a script is a list of calls, a last message, or a dict that makes something go wrong.
"""

import base64
import io
import json
import sys
from pathlib import Path

import inspect_ai
from inspect_ai.agent import react
from inspect_ai.log import read_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.solver._task_state import sample_state
from inspect_ai.tool import ToolCall
from PIL import Image

from pesterbox import PesterboxError
from pesterbox.integrations.inspect_ai.play import Play
from pesterbox.integrations.inspect_ai.tasks import pesterbox_task
from pesterbox.integrations.inspect_ai.tools import EpisodeTools


def scripted(scripts, tools_seen):
    async def reply(messages, tools, *others):
        state, number = sample_state(), sum(message.role == "assistant" for message in messages)
        tools_seen[state.sample_id] = [tool.name for tool in tools]
        turn = scripts.get(f"{state.sample_id}@{state.epoch}", scripts.get(state.sample_id))[number]
        match turn:
            case {"raise": cause}:
                raise RuntimeError(cause)
            case {"fault": cause}:
                await Play.current().episode.grade(error=cause)
                turn = "Done."
        stop = turn.get("stop") if isinstance(turn, dict) else "stop"
        output = ModelOutput.from_content("mock", turn if isinstance(turn, str) else "Hmm.", stop)
        if isinstance(turn, list):
            output.message.tool_calls = [ToolCall(f"{number}-{place}", *call) for place, call in enumerate(turn)]
        output.usage = ModelUsage(input_tokens=100, output_tokens=7, total_tokens=107)
        return output

    return get_model("mockllm/model", custom_outputs=reply, memoize=False)


def size(picture):
    return Image.open(io.BytesIO(base64.b64decode(picture.partition(",")[2]))).size


def described(sample):
    parts = [part for message in sample.messages for part in message.content_list]
    return {
        "episode": sample.store.get("pesterbox:episode"),
        "score": sample.scores["grade"].model_dump() if sample.scores else None,
        "error": sample.error and sample.error.message,
        "limit": sample.limit and sample.limit.type,
        "messages": [[message.role, message.text] for message in sample.messages],
        "pictures": [size(part.image) for part in parts if part.type == "image"],
    }


def run(arguments, scripts=None, model=None, plain_react=False, **options):
    try:
        task = pesterbox_task(**arguments)
    except PesterboxError as error:
        return {"refusal": str(error)}
    if not (scripts or model):
        return {"ids": [sample.id for sample in task.dataset]}
    tools_seen = {}
    options |= {"solver": react(tools=[EpisodeTools()], submit=False)} if plain_react else {}
    model = model or scripted(scripts, tools_seen)
    options |= {"display": "none", "fail_on_error": False, "max_samples": 4, "max_retries": 0}
    [log] = inspect_ai.eval(task, model=model, **options)
    log = read_eval_log(log.location, resolve_attachments=True)
    scores = log.results.scores if log.results else []
    return {
        "location": log.location,
        "metrics": {f"{each.name}.{name}": metric.value for each in scores for name, metric in each.metrics.items()},
        "samples": {f"{each.id}{f'@{each.epoch}' * (each.epoch > 1)}": described(each) for each in log.samples},
        "tools": tools_seen,
        "whole": log.model_dump_json(),
    }


Path(sys.argv[1]).write_text(json.dumps({name: run(**each) for name, each in json.load(sys.stdin).items()}))
