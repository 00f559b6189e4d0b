// The drawing pad. Its setting is the strokes, in the form that data/pictures/strokes.py reads.
export default function ({ parentElement, data, setStateValue }) {
  const pad = parentElement.querySelector("canvas");
  const clear = parentElement.querySelector("button");
  const pen = pad.getContext("2d");
  const pairs = (stroke) => stroke.match(/.{4}/g).map((pair) => pair.match(/../g).map((hex) => parseInt(hex, 16)));
  const hex = (value) => Math.max(0, Math.min(255, Math.round(value))).toString(16).padStart(2, "0");

  function paint() {
    clear.ariaDisabled = !pad.setting;
    pen.setTransform(2, 0, 0, 2, 0, 0);
    pen.clearRect(0, 0, 256, 256);
    Object.assign(pen, { lineWidth: data.pen, lineCap: "round", lineJoin: "round" });
    pen.strokeStyle = getComputedStyle(pad).color;
    pen.beginPath();
    for (const points of pad.setting.split(".").filter(Boolean).map(pairs)) {
      pen.moveTo(points[0][0] + 0.01, points[0][1]);
      points.forEach((point) => pen.lineTo(...point));
    }
    pen.stroke();
  }

  function add(event, starts) {
    const box = pad.getBoundingClientRect();
    const [x, y] = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height].map((share) => share * 256);
    const moved = starts || Math.hypot(x - pad.last[0], y - pad.last[1]) >= 4;
    if (pad.setting.length + 5 > data.most || !moved) return;
    pad.setting += (starts && pad.setting ? "." : "") + hex(x) + hex(y);
    pad.last = [x, y];
    paint();
  }

  // Only the main button of one pointer draws.
  pad.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary || pad.pointer !== undefined) return;
    pad.setPointerCapture((pad.pointer = event.pointerId));
    pad.last = [0, 0];
    add(event, true);
  };
  pad.onpointermove = (event) => event.pointerId === pad.pointer && add(event, false);
  pad.onlostpointercapture = (event) => {
    if (event.pointerId !== pad.pointer) return;
    pad.pointer = undefined;
    send(pad, setStateValue);
  };
  clear.onclick = () => {
    pad.setting = "";
    send(pad, setStateValue);
    paint();
  };

  follow(pad, data);
  paint();
}
