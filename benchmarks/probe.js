// Records, in window.T, the last input, websocket send and receive, and frame that changed a result.
// T.delay holds back what is sent, for that many milliseconds, as a slow link would.
(() => {
  const RESULTS = ['stVegaLiteChart', 'stImage', 'stMetric', 'stHtml'].map(id => `[data-testid=${id}]`).join();
  const T = window.T = {input: 0, sent: 0, got: 0, paint: 0, pending: false, delay: 0, held: 0};
  const now = () => performance.now();
  const touch = node => {
    if (T.pending || !(node.nodeType == 1 ? node : node.parentElement)?.closest(RESULTS)) return;
    T.pending = true;
    requestAnimationFrame(() => {
      const afterFrame = new MessageChannel();
      afterFrame.port1.onmessage = () => { T.paint = now(); T.pending = false; };
      afterFrame.port2.postMessage(0);
    });
  };
  new MutationObserver(changes => changes.forEach(change => touch(change.target)))
    .observe(document, {subtree: true, childList: true, attributes: true, characterData: true});
  document.addEventListener('load', event => touch(event.target), true);
  const canvas = CanvasRenderingContext2D.prototype, clear = canvas.clearRect;
  canvas.clearRect = function (...args) { touch(this.canvas); return clear.apply(this, args); };
  for (const name of ['pointerup', 'keydown']) addEventListener(name, () => { T.input = now(); }, true);
  const send = WebSocket.prototype.send, received = () => { T.got = now(); };
  WebSocket.prototype.send = function (message) {
    const data = message.slice();
    const go = () => { T.held--; T.sent = now(); send.call(this, data); };
    this.addEventListener('message', received);
    T.held++;
    if (T.delay) setTimeout(go, T.delay); else go();
  };
})()
