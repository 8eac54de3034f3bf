#!/usr/bin/env bash
# Makes the models in vision/models, from those of release 0.1.0 and scenes that it renders.
# Run it from the checkout's root. docs/programmers/vision.md says what it needs.
set -euo pipefail

work="${1:?usage: make-models.sh FOLDER}"
export OMP_NUM_THREADS=1
# Otherwise every step hands its memory back to the system, and has to fault it in again.
export MALLOC_TRIM_THRESHOLD_=2000000000 MALLOC_MMAP_THRESHOLD_=1000000000

render() { python -m tools.training.render "$work/artwork" "$work/scenes" "$1" 0 "$2"; }
train() { python -m tools.training.train "$work/scenes" "$work/models" "$@"; }

side_by_side() {
    "$1" &
    local first=$!
    "$2" &
    wait "$first"
    wait $!
}

render_numerals() {
    render numerals 24
    render close 12
}

render_the_rest() {
    render wide 30
    render dice 14
    render tiles 5
    render curled 8
}

train_numerals() {
    train faces 9000 --rate 0.015 --adopt "$work/released/die.onnx"
    train numeral 24000 --rate 0.015
}

train_the_rest() {
    train finder 2000 --rate 0.005 --adopt "$work/released/finder.onnx"
    python -m tools.training.mine "$work/artwork" "$work/scenes" "$work/models" 0 10
    train finder 9000 --rate 0.005 --seed 1
    train die 12000 --rate 0.007 --adopt "$work/released/die.onnx"
}

tools/training/fetch-artwork.sh "$work/artwork"
mkdir -p "$work/released" "$work/models"
for network in finder die card index; do
    git show "69c2f1f:vision/models/$network.onnx" >"$work/released/$network.onnx"
done
cp "$work"/released/{card,index}.onnx "$work/models"

side_by_side render_numerals render_the_rest
side_by_side train_numerals train_the_rest
