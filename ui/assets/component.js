// What the pad and the stepper share. `control` is an element, which outlives each reply from the server.

// Take the server's value, unless the visitor has acted since, or is acting now.
function follow(control, data) {
  control.waiting = control.sent !== undefined && control.sent !== data.heard;
  if (!control.waiting && control.pointer === undefined) control.setting = data.value;
}

function send(control, setStateValue) {
  Object.assign(control, { sent: Math.random().toString(36), waiting: true });
  setStateValue("action", { name: control.sent, value: control.setting });
}

