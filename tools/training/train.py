"""Trains one network: `python -m tools.training.train SCENES OUTPUT die 20000`."""

import argparse
import itertools
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor

from tools.training import examples, models, numeral_examples
from tools.training.adopt import adopt
from tools.training.chance import Chance
from tools.training.export import export
from tools.training.muon import Muon
from tools.training.render import load_scenes
from tools.training.truth import Scene

_REPORT_EVERY = 250


@dataclass(frozen=True)
class Course:
    """How a network is taught. `recipes` gives the share of its scenes from each recipe."""

    model: Callable[[], models.Model]
    examples: Callable[[Chance, Scene], Iterator[examples.Example]]
    recipes: dict[str, float]
    batch: int


COURSES = {
    "finder": Course(
        models.Finder,
        examples.finder_examples,
        {"wide": 0.63, "dice": 0.06, "tiles": 0.03, "numerals": 0.08, "decoy": 0.2},
        16,
    ),
    "die": Course(
        models.DieModel,
        examples.die_examples,
        {"dice": 0.26, "wide": 0.16, "tiles": 0.07, "numerals": 0.17, "decoy": 0.34},
        96,
    ),
    "faces": Course(
        models.FacesModel,
        numeral_examples.faces_examples,
        {"numerals": 0.65, "close": 0.2, "curled": 0.1, "dice": 0.05},
        64,
    ),
    "numeral": Course(
        models.NumeralModel,
        numeral_examples.numeral_examples,
        {"numerals": 0.42, "close": 0.33, "curled": 0.25},
        128,
    ),
    "card": Course(
        models.CardModel, examples.card_examples, {"card": 0.45, "wide": 0.45, "decoy": 0.1}, 64
    ),
    "index": Course(models.IndexModel, examples.index_examples, {"card": 1}, 96),
}


def batches(course: Course, folder: Path, chance: Chance) -> Iterator[list[Tensor]]:
    pools = [load_scenes(folder, recipe) for recipe in course.recipes]
    # There are no decoys until a first finder has been trained to be fooled by them.
    shares = [
        share * bool(pool) for share, pool in zip(course.recipes.values(), pools, strict=True)
    ]
    scenes = (chance.choice(chance.choices(pools, shares)[0]) for _ in itertools.count())
    stream = (example for scene in scenes for example in course.examples(chance, scene))
    while True:
        batch = itertools.islice(stream, course.batch)
        yield [torch.from_numpy(np.stack(part)) for part in zip(*batch, strict=True)]


def train(
    model: models.Model, lessons: Iterator[list[Tensor]], steps: int, rate: float, checkpoint: Path
) -> None:
    # Muon suits the hidden layers' matrices; the first and last layers and all biases get Adam.
    hidden = {
        weight for weight in model.parameters() if weight.ndim > 1 and min(weight.shape[:2]) >= 16
    }
    muon = Muon(weight for weight in model.parameters() if weight in hidden)
    adam = torch.optim.AdamW(
        [weight for weight in model.parameters() if weight not in hidden], fused=True
    )
    totals: Counter[str] = Counter()
    for step, (inputs, wanted, weights) in zip(range(1, steps + 1), lessons, strict=False):
        output = model(inputs.contiguous(memory_format=torch.channels_last))
        terms = model.loss(output, wanted, weights)
        model.zero_grad()
        torch.autograd.backward(list(terms.values()))
        pace = rate * min(step / 50, 1, 0.01 + (1 - step / steps) / 0.7)
        adam.param_groups[0]["lr"] = 0.2 * pace
        adam.step()
        muon.step(pace)
        totals.update({name: term.item() / _REPORT_EVERY for name, term in terms.items()})
        if step % _REPORT_EVERY == 0 or step == steps:
            losses = ", ".join(f"{name} {total:.3f}" for name, total in totals.items())
            print(f"step {step}, {time.process_time():.0f} s: {losses}", flush=True)
            totals.clear()
            torch.save(model.state_dict(), checkpoint)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", type=Path, help="the folder of rendered shards")
    parser.add_argument("output", type=Path, help="gets NETWORK.onnx; NETWORK.pt there is resumed")
    parser.add_argument("network", choices=COURSES)
    parser.add_argument("steps", type=int)
    parser.add_argument("--rate", type=float, default=0.02, help="the highest learning rate")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--adopt", type=Path, help="a model of release 0.1.0 to start from")
    args = parser.parse_args()

    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(args.seed)
    course = COURSES[args.network]
    model = course.model()
    args.output.mkdir(parents=True, exist_ok=True)
    checkpoint = args.output / f"{args.network}.pt"
    lessons = batches(course, args.scenes, Chance(args.seed))
    if args.adopt:
        adopt(model, args.adopt, torch.cat([next(lessons)[0] for _ in range(8)]))
    elif checkpoint.exists():
        model.load_state_dict(torch.load(checkpoint))
    model.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    train(model, lessons, args.steps, args.rate, checkpoint)
    export(model, checkpoint.with_suffix(".onnx"))


if __name__ == "__main__":
    main()
