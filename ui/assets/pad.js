// The drawing pad. It sends its strokes in the form that data/strokes.py reads.
export default function ({ parentElement, data, setTriggerValue }) {
  const canvas = parentElement.querySelector("canvas");
  const pen = canvas.getContext("2d");
  const pairs = (stroke) => stroke.match(/.{4}/g).map((pair) => pair.match(/../g).map((hex) => parseInt(hex, 16)));
  const hex = (value) => Math.max(0, Math.min(255, Math.round(value))).toString(16).padStart(2, "0");

  // A reply to an earlier stroke must not wipe out those drawn since.
  canvas.sent ??= new Set();
  if (!canvas.drawing && !canvas.sent.delete(data.ink) && data.ink !== canvas.shown) {
    canvas.ink = data.ink;
    canvas.sent.clear();
  }
  canvas.shown = data.ink;

  function paint() {
    pen.setTransform(2, 0, 0, 2, 0, 0);
    pen.clearRect(0, 0, 256, 256);
    Object.assign(pen, { lineWidth: data.pen, lineCap: "round", lineJoin: "round" });
    pen.strokeStyle = getComputedStyle(canvas).color;
    pen.beginPath();
    for (const points of canvas.ink.split(".").filter(Boolean).map(pairs)) {
      pen.moveTo(points[0][0] + 0.01, points[0][1]);
      points.forEach((point) => pen.lineTo(...point));
    }
    pen.stroke();
  }

  function add(event, starts) {
    const box = canvas.getBoundingClientRect();
    const [x, y] = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height].map((share) => share * 256);
    const moved = starts || Math.hypot(x - canvas.last[0], y - canvas.last[1]) >= 4;
    if (!moved || canvas.ink.length + 5 > data.most) return;
    canvas.ink += (starts && canvas.ink ? "." : "") + hex(x) + hex(y);
    canvas.last = [x, y];
    paint();
  }

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    canvas.drawing = true;
    add(event, true);
  };
  canvas.onpointermove = (event) => canvas.drawing && add(event, false);
  canvas.onpointerup = canvas.onpointercancel = () => {
    canvas.drawing = false;
    canvas.sent.add(canvas.ink);
    setTriggerValue("drawn", canvas.ink);
  };
  paint();
}
