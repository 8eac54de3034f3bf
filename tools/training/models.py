"""The networks' layers and losses. Only plain convolutions, which `cv2.dnn` runs fastest."""

from typing import ClassVar

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision import networks
from vision.crops import CARD_WINDOW, DIE_WINDOW, FACES_WINDOW, INDEX_WINDOW, NUMERAL_WINDOW, Window


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - stride + 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Stage(nn.Module):
    """Halves the resolution, then refines with residual layers."""

    def __init__(self, inputs: int, outputs: int, depth: int = 1) -> None:
        super().__init__()
        self.halve = _layer(inputs, outputs, stride=2)
        self.refine = nn.ModuleList(_layer(outputs, outputs) for _ in range(depth))

    def forward(self, features: Tensor) -> Tensor:
        halved: Tensor = self.halve(features)
        for layer in self.refine:
            halved = halved + layer(halved)
        return halved


class _Merge(nn.Module):
    """Brings coarse features up to the resolution of finer ones."""

    def __init__(self, coarse: int, fine: int) -> None:
        super().__init__()
        self.narrow = _layer(coarse, fine, kernel=1)
        self.mix = _layer(fine, fine)

    def forward(self, coarse: Tensor, fine: Tensor) -> Tensor:
        mixed: Tensor = self.mix(fine + functional.interpolate(self.narrow(coarse), scale_factor=2))
        return mixed


class Model(nn.Module):
    """A network that knows its own input size and loss."""

    input_size: tuple[int, int]
    """The width and height of the picture that it takes."""
    adopted_outputs: ClassVar[dict[str, list[int]]] = {}
    """For each last layer, where the outputs that it had in release 0.1.0 are now."""

    def loss(self, output: Tensor, wanted: Tensor, weights: Tensor) -> dict[str, Tensor]:
        """The terms to be summed, by name."""
        raise NotImplementedError


class Finder(Model):
    """Maps where dice and cards might be in a whole picture."""

    input_size = (192, 192)
    adopted_outputs: ClassVar = {"head": list(range(networks.THING_SCORE))}

    def __init__(self) -> None:
        super().__init__()
        # Layers at high resolution take most of the time, so the first goes straight to a quarter.
        self.eighth = nn.Sequential(_layer(3, 32, 4, kernel=4), _layer(32, 32), _Stage(32, 48))
        self.sixteenth = _Stage(48, 64, depth=2)
        self.thirty_second = _Stage(64, 80, depth=2)
        self.to_sixteenth = _Merge(80, 64)
        self.to_eighth = _Merge(64, 48)
        self.head = nn.Conv2d(48, networks.FINDER_MAPS, 3, padding=1)
        # Nearly every cell is empty; starting there saves the first steps from learning it.
        bias = torch.zeros(networks.FINDER_MAPS)
        bias[[networks.DIE_SCORE, networks.CARD_SCORE, networks.THING_SCORE]] = -4
        self.head.bias = nn.Parameter(bias)

    def forward(self, image: Tensor) -> Tensor:
        eighth = self.eighth(image)
        sixteenth = self.sixteenth(eighth)
        sixteenth = self.to_sixteenth(self.thirty_second(sixteenth), sixteenth)
        maps: Tensor = self.head(self.to_eighth(sixteenth, eighth))
        return maps

    def loss(self, output: Tensor, wanted: Tensor, weights: Tensor) -> dict[str, Tensor]:
        def peaks(part: int) -> Tensor:
            return (_focal(output[:, part], wanted[:, part]) * weights[:, part]).sum() / len(output)

        def shapes(part: slice) -> Tensor:
            error = functional.smooth_l1_loss(
                output[:, part], wanted[:, part], reduction="none", beta=0.1
            )
            return (error * weights[:, part]).sum() / len(output)

        cover = networks.CARD_COVER
        return {
            "dice": peaks(networks.DIE_SCORE),
            "things": 0.3 * peaks(networks.THING_SCORE),
            "die shapes": 0.5 * shapes(networks.DIE_SHAPE),
            "cards": peaks(networks.CARD_SCORE),
            "card shapes": 0.7 * shapes(networks.CARD_SHAPE),
            "cover": 3
            * functional.binary_cross_entropy_with_logits(
                output[:, cover], wanted[:, cover], weights[:, cover]
            ),
        }


class _CropModel(Model):
    """Looks through a window at one object."""

    def __init__(self, window: Window, outputs: int) -> None:
        super().__init__()
        self.input_size = window.size
        self.quarter = nn.Sequential(_layer(3, 16, 2, kernel=4), _layer(16, 32), _Stage(32, 48))
        self.eighth = _Stage(48, 64)
        self.head = nn.Sequential(
            _Stage(64, 80),
            _layer(80, 48, kernel=1),
            nn.Flatten(),
            nn.Linear(48 * window.size[0] * window.size[1] // 256, 96, bias=False),
            nn.BatchNorm1d(96),
            nn.ReLU(),
            nn.Linear(96, outputs),
        )

    def forward(self, view: Tensor) -> Tensor:
        scores: Tensor = self.head(self.eighth(self.quarter(view)))
        return scores


class DieModel(_CropModel):
    """Reads one die's value, its place and its pips, or says what other sort of die it is."""

    adopted_outputs: ClassVar = {"head.6": [*range(7), 9, 10, 11]}

    def __init__(self) -> None:
        super().__init__(DIE_WINDOW, networks.DIE_PIPS.start)
        self.merge = _Merge(64, 48)
        self.pips = nn.ConvTranspose2d(48, 1, 2, stride=2)

    def forward(self, view: Tensor) -> Tensor:
        quarter = self.quarter(view)
        eighth = self.eighth(quarter)
        pips = self.pips(self.merge(eighth, quarter))
        return torch.cat([self.head(eighth), pips.flatten(1)], dim=1)

    def loss(self, output: Tensor, wanted: Tensor, weights: Tensor) -> dict[str, Tensor]:
        pips = networks.DIE_PIPS
        return {
            "value": _choice(output, wanted, networks.DIE_VALUE),
            "place": 0.5 * _distance(output, wanted, weights, networks.DIE_PLACE),
            "lean": 2 * _distance(output, wanted, weights, networks.DIE_LEAN),
            "pips": 100 * (_focal(output[:, pips], wanted[:, pips]) * weights[:, pips]).mean(),
        }


class FacesModel(_CropModel):
    """Names the kind of a die with numerals, and maps the faces that are in view."""

    def __init__(self) -> None:
        super().__init__(FACES_WINDOW, networks.FACES_KIND.stop)
        self.widen = _Merge(80, 64)
        self.merge = _Merge(64, 48)
        self.maps = nn.Conv2d(48, networks.FACE_SHAPE.stop, 1)

    def forward(self, view: Tensor) -> Tensor:
        quarter = self.quarter(view)
        eighth = self.eighth(quarter)
        sixteenth = self.head[0](eighth)
        maps = self.maps(self.merge(self.widen(sixteenth, eighth), quarter))
        return torch.cat([self.head[1:](sixteenth), maps.flatten(1)], dim=1)

    def loss(self, output: Tensor, wanted: Tensor, weights: Tensor) -> dict[str, Tensor]:
        maps, wanted_maps, map_weights = (
            part[:, networks.FACES_MAPS].unflatten(1, (networks.FACE_SHAPE.stop, -1))
            for part in (output, wanted, weights)
        )
        score = networks.FACE_SCORE
        peaks = _focal(maps[:, score], wanted_maps[:, score]) * map_weights[:, score]
        return {
            "kind": _choice(output, wanted, networks.FACES_KIND),
            "faces": 150 * peaks.mean(),
            "places": 100 * _distance(maps, wanted_maps, map_weights, slice(1, 4)),
            "normals": 150 * _distance(maps, wanted_maps, map_weights, slice(4, 6)),
        }


class NumeralModel(Model):
    """Reads the numeral on one face, whichever way up it is."""

    input_size = NUMERAL_WINDOW.size

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _layer(3, 24, 2, kernel=4),
            _layer(24, 32),
            _Stage(32, 64),
            _Stage(64, 96, depth=2),
            _layer(96, 48, kernel=1),
            nn.Flatten(),
            nn.Linear(48 * 16, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(),
            nn.Linear(160, networks.NUMERAL_UP.stop),
        )

    def forward(self, view: Tensor) -> Tensor:
        scores: Tensor = self.layers(view)
        return scores

    def loss(self, output: Tensor, wanted: Tensor, weights: Tensor) -> dict[str, Tensor]:
        return {
            "text": _choice(output, wanted, networks.NUMERAL_TEXT),
            "marked": 2 * _whether(output, wanted, weights, networks.NUMERAL_MARKED),
            "up": _distance(output, wanted, weights, networks.NUMERAL_UP),
        }


class CardModel(_CropModel):
    """Reads what is on the body of one card, and finds its corners."""

    def __init__(self) -> None:
        super().__init__(CARD_WINDOW, networks.CARD_CORNERS.stop)
        # A card's pips are large, so the layer at half resolution is not worth its time.
        self.quarter = nn.Sequential(_layer(3, 16, 2, kernel=4), _Stage(16, 48))

    def loss(self, output: Tensor, wanted: Tensor, weights: Tensor) -> dict[str, Tensor]:
        return {
            "body": _choice(output, wanted, networks.CARD_BODY),
            "corners": 3 * _distance(output, wanted, weights, networks.CARD_CORNERS),
        }


class IndexModel(_CropModel):
    """Reads the rank in one corner of a card."""

    def __init__(self) -> None:
        super().__init__(INDEX_WINDOW, len(networks.RANKS))
        self.quarter = nn.Sequential(_layer(3, 16, 2, kernel=4), _Stage(16, 48))

    def loss(self, output: Tensor, wanted: Tensor, weights: Tensor) -> dict[str, Tensor]:
        return {"rank": _choice(output, wanted, slice(None))}


def _choice(output: Tensor, wanted: Tensor, part: slice) -> Tensor:
    return functional.cross_entropy(output[:, part], wanted[:, part], label_smoothing=0.005)


def _whether(output: Tensor, wanted: Tensor, weights: Tensor, part: int) -> Tensor:
    return functional.binary_cross_entropy_with_logits(
        output[:, part], wanted[:, part], weights[:, part]
    )


def _distance(output: Tensor, wanted: Tensor, weights: Tensor, part: slice) -> Tensor:
    error = functional.smooth_l1_loss(output[:, part], wanted[:, part], reduction="none", beta=0.1)
    return (error * weights[:, part]).mean()


def _focal(logits: Tensor, wanted: Tensor) -> Tensor:
    """Cross-entropy that ignores the many cells which are already nearly right."""
    entropy = functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
    return entropy * (logits.sigmoid() - wanted) ** 2
