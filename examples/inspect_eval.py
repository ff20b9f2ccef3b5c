"""An Inspect eval of two tasks, with a mock model that looks once and gives up. Name a real model to play them.

python examples/inspect_eval.py [MODEL]
"""

import sys
from typing import Any

import inspect_ai
from inspect_ai.model import ModelOutput, ModelUsage, get_model

from pesterbox.integrations.inspect_ai.tasks import pesterbox_task


def reply(messages: list[Any], *others: object) -> ModelOutput:
    if not any(message.role == "assistant" for message in messages):
        output = ModelOutput.for_tool_call("mock", "computer", {"action": "screenshot"})
    else:
        output = ModelOutput.for_tool_call("mock", "finish", {"status": "infeasible", "message": "I gave up."})
    output.usage = ModelUsage()  # or the mock would download a tokenizer to count with
    return output


model = sys.argv[1] if sys.argv[1:] else get_model("mockllm/model", custom_outputs=reply)
[log] = inspect_ai.eval(pesterbox_task(tasks="popups-11,mobile-01", screen="headless"), model=model, display="plain")
if log.status != "success":
    sys.exit(f"The eval ended as {log.status}. Its log is {log.location}.")
for sample in log.samples:
    print(sample.id, sample.scores["grade"].value, sample.scores["grade"].explanation, sep="\n")
