// Four handles, moved by pointer or arrow keys. The form's hidden fields hold where they are.

const STEP = 0.005;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const marker = document.getElementById("marker");
const handles = [...marker.querySelectorAll(".corner")];
const [xs, ys] = ["x", "y"].map((name) => [...marker.querySelectorAll(`[name=${name}]`)]);

function place(corner, x, y) {
  const clamped = (share) => Math.min(1, Math.max(0, Number(share) || 0)).toFixed(4);
  xs[corner].value = clamped(x);
  ys[corner].value = clamped(y);
  handles[corner].style.left = `${100 * xs[corner].value}%`;
  handles[corner].style.top = `${100 * ys[corner].value}%`;
  const points = xs.map((each, index) => `${clamped(each.value)},${clamped(ys[index].value)}`).join(" ");
  marker.querySelector("polygon").setAttribute("points", points);
  marker.querySelector(".outside").setAttribute("d", `M0,0H1V1H0Z M${points}Z`);
}

handles.forEach((handle, corner) => {
  place(corner, xs[corner].value, ys[corner].value);
  handle.onpointerdown = (event) => handle.setPointerCapture(event.pointerId);
  handle.onpointermove = (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = marker.getBoundingClientRect();
    place(corner, (event.clientX - left) / width, (event.clientY - top) / height);
  };
  handle.onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [right, down] = ARROWS[event.key];
    place(corner, Number(xs[corner].value) + STEP * right, Number(ys[corner].value) + STEP * down);
  };
});
