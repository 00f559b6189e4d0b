const ICONS = { Play: "M4 3v10l9-5z", Pause: "M5 3v10M11 3v10" };

export default function ({ parentElement, data, setStateValue }) {
  const stepper = parentElement.querySelector(".stepper");
  const [back, play, next] = stepper.querySelectorAll("button");
  const [slider, caption] = stepper.querySelector(".scrubber").children;

  function paint() {
    const action = stepper.playing ? "Pause" : "Play";
    play.querySelector("span").textContent = action;
    play.querySelector("path").setAttribute("d", ICONS[action]);
    // A button that is truly disabled would lose the keyboard's focus.
    back.ariaDisabled = stepper.setting <= 0;
    next.ariaDisabled = stepper.setting >= data.last;
    play.ariaDisabled = slider.disabled = data.last === 0;
    Object.assign(slider, { max: data.last, value: stepper.setting });
    caption.textContent = slider.ariaValueText = `step ${slider.value} of ${data.last}`;
  }

  function go(step, playing = false) {
    const within = Math.max(0, Math.min(step, data.last));
    stepper.playing = playing && within < data.last;
    if (within !== stepper.setting) {
      stepper.setting = within;
      send(stepper, setStateValue);
    }
    update();
  }

  // The next tick counts from the server's reply, so a slow server still shows every step.
  function update() {
    clearTimeout(stepper.timer);
    const tick = () => stepper.isConnected && go(stepper.setting + 1, true);
    if (stepper.playing && !stepper.waiting) stepper.timer = setTimeout(tick, 1000 * data.seconds);
    paint();
  }

  // Any other action ends the play, or the next tick would overrule it.
  function pause(event) {
    if (stepper.playing && !event.composedPath().includes(play)) go(stepper.setting);
  }

  back.onclick = () => go(stepper.setting - 1);
  next.onclick = () => go(stepper.setting + 1);
  play.onclick = () => (stepper.playing ? go(stepper.setting) : go(stepper.setting % (data.last || 1), true));
  // As with Streamlit's sliders, the server hears of a drag when it ends.
  slider.oninput = () => {
    Object.assign(stepper, { setting: slider.valueAsNumber, playing: false, sent: "soon" });
    update();
  };
  slider.onchange = slider.onpointerup = () => stepper.sent === "soon" && send(stepper, setStateValue);
  stepper.listening?.abort();
  const { signal } = (stepper.listening = new AbortController());
  for (const name of ["pointerup", "keydown", "popstate"]) addEventListener(name, pause, { capture: true, signal });

  follow(stepper, data);
  update();
}
