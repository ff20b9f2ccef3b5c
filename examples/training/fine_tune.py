"""Fine-tunes SmolVLM-256M for a few steps on an export, with TRL, on the CPU. Give it the export's folder."""

import sys
from tempfile import TemporaryDirectory

import torch
from datasets import load_dataset
from transformers import AutoModelForImageTextToText, AutoProcessor
from trl import SFTConfig, SFTTrainer

MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
STEPS = 10
UNSEEN_ROWS = 6

rows = load_dataset(sys.argv[1], split="train")
unseen_tasks = set(sorted(set(rows["task"]))[::4])
training = rows.filter(lambda task: task not in unseen_tasks, input_columns="task")
unseen = rows.filter(lambda task: task in unseen_tasks, input_columns="task").shuffle(seed=0).take(UNSEEN_ROWS)

model = AutoModelForImageTextToText.from_pretrained(MODEL, dtype="float32")
model.model.vision_model.requires_grad_(False)  # this, and one tile for each screenshot, is what lets a CPU do it
processor = AutoProcessor.from_pretrained(MODEL, do_image_splitting=False)

with TemporaryDirectory() as scratch:
    settings = SFTConfig(
        output_dir=scratch,
        max_steps=STEPS,
        learning_rate=1e-4,
        max_length=None,  # the default would cut off the reply, which comes last
        per_device_train_batch_size=1,
        per_device_eval_batch_size=1,
        logging_steps=5,
        save_strategy="no",
        use_cpu=True,
        bf16=torch.cpu.get_capabilities().get("avx512_bf16", False),
        activation_checkpointing=False,
    )
    trainer = SFTTrainer(model, settings, train_dataset=training, eval_dataset=unseen, processing_class=processor)
    before = trainer.evaluate()["eval_loss"]
    trainer.train()
    after = trainer.evaluate()["eval_loss"]

print(f"Loss on {UNSEEN_ROWS} rows of other tasks: {before:.2f}, and after {STEPS} steps {after:.2f}")
