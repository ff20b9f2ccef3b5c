"""Trains a ResNet-18 to click pop-ups away: once on four fixed looks, and once on as many generated ones.

Both then answer pop-ups with looks that neither has seen, in live episodes. Give it a folder to work in.
"""

import sys
from collections import Counter
from math import comb
from pathlib import Path

import timm
import torch
from PIL import Image
from pop_ups import Example, collect
from torch import Tensor, nn
from torch.nn import functional
from torchvision.transforms.functional import normalize, to_tensor

from pesterbox import Client
from pesterbox.actions import Click

SIZE = (384, 288)
STRIDE = 4
MAX_SHIFT = 24
EPOCHS = 8
BATCH = 8


def network() -> nn.ModuleDict:
    """Each stage of the ResNet adds to one map, at a quarter of the picture's size."""
    stages = timm.create_model("resnet18.a1_in1k", pretrained=True, features_only=True, out_indices=(1, 2, 3, 4))
    sides = nn.ModuleList(nn.Conv2d(channels, 32, 1) for channels in stages.feature_info.channels())
    head = nn.Sequential(nn.ReLU(), nn.Conv2d(32, 32, 3, padding=1), nn.ReLU(), nn.Conv2d(32, 1, 1))
    return nn.ModuleDict({"stages": stages, "sides": sides, "head": head}).to(memory_format=torch.channels_last)


def heat(model: nn.ModuleDict, pictures: Tensor) -> Tensor:
    maps = [side(each) for side, each in zip(model["sides"], model["stages"](pictures), strict=True)]
    return model["head"](sum(functional.interpolate(each, maps[0].shape[2:], mode="bilinear") for each in maps))


def as_input(picture: Image.Image) -> Tensor:
    return normalize(to_tensor(picture.convert("RGB").resize(SIZE)), [0.485, 0.456, 0.406], [0.229, 0.224, 0.225])


def as_pair(example: Example) -> Tensor:
    """Returns the picture, with the target's box as a fourth channel."""
    picture = Image.open(example.image)
    left, top, width, height = (round(each * SIZE[0] / picture.width) for each in example.box)
    target = torch.zeros(1, SIZE[1], SIZE[0])
    target[0, top : top + height, left : left + width] = 1
    return torch.cat([as_input(picture), target])


def train(examples: list[Example]) -> nn.ModuleDict:
    torch.manual_seed(0)
    model, pairs = network(), torch.stack(list(map(as_pair, examples)))
    optimiser = torch.optim.AdamW(model.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, total_steps=EPOCHS * -(-len(pairs) // BATCH))
    for _ in range(EPOCHS):
        for chosen in torch.randperm(len(pairs)).split(BATCH):
            shifts = torch.randint(-MAX_SHIFT, MAX_SHIFT + 1, (len(chosen), 2)).tolist()
            batch = torch.stack([each.roll(shift, (1, 2)) for each, shift in zip(pairs[chosen], shifts, strict=True)])
            wanted = functional.avg_pool2d(batch[:, 3:], STRIDE).flatten(1)
            with torch.autocast("cpu", enabled=torch.cpu.get_capabilities().get("avx512_bf16", False)):
                scores = heat(model, batch[:, :3]).flatten(1)
            loss = functional.cross_entropy(scores.float(), functional.normalize(wanted, p=1))
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    return model.eval()


def click(model: nn.ModuleDict, picture: Image.Image) -> Click:
    with torch.no_grad():
        row, column = divmod(int(heat(model, as_input(picture)[None]).argmax()), SIZE[0] // STRIDE)
    cell = STRIDE * picture.width / SIZE[0]
    return Click(x=round((column + 0.5) * cell), y=round((row + 0.5) * cell))


def outcomes(box: Client, models: list[nn.ModuleDict], example: Example) -> list[str]:
    """Takes one episode for each model to the pop-up, lets the model click once, and returns the grade's verdict."""
    group = box.start_group(example.task, example.seed, size=len(models), screen="headless", **example.conditions)
    for actions in example.earlier:
        box.step_many(dict.fromkeys(group, actions))
    pictures = [episode.observation.screens["browser"].to_pillow() for episode in group if episode.observation]
    box.step_many(dict(zip(group, map(click, models, pictures), strict=True)))
    return [next(each.outcome for each in episode.grade().encounters if each.name == example.kind) for episode in group]


def main(folder: Path) -> None:
    fixed, generated, unseen = collect(folder)
    print(f"Training on {len(fixed)} pictures, with {len({each.look for each in fixed})} looks", flush=True)
    models = [train(fixed)]
    print(f"Training on {len(generated)} pictures, with {len({each.look for each in generated})} looks", flush=True)
    models.append(train(generated))
    with Client.local() as box:
        results = [outcomes(box, models, example) for example in unseen]
    print(f"One click at each of {len(unseen)} pop-ups with unseen looks:")
    for name, verdicts in zip(("fixed", "generated"), zip(*results, strict=True), strict=True):
        print(f"  {name}: {dict(Counter(verdicts).most_common())}")
    alone = [sum(each[mine] == "handled" != each[1 - mine] for each in results) for mine in (0, 1)]
    chance = min(1, 2 * sum(comb(sum(alone), count) for count in range(min(alone) + 1)) / 2 ** sum(alone))
    print(f"Only the first handled {alone[0]}, and only the second {alone[1]} (sign test, p = {chance:.2g}).")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
