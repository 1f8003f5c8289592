// A clicker's keys. They count from the stop last asked for, so that quick presses add up while the server catches up.

let shown = 0; // the stop that the server last drew
let wanted = null;

export default function ({ data: { stop, stops }, setStateValue }) {
  shown = stop;
  if (wanted === shown) wanted = null;

  function onKey(event) {
    const by = { PageDown: 1, PageUp: -1 }[event.key];
    if (!by || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const next = (wanted ?? shown) + by;
    if (next < 1 || next > stops) return;
    wanted = next;
    setStateValue("wanted", { stop: next, at: Date.now() });
  }

  document.body.onkeydown = onKey;
  document.body.onpointerdown = () => (wanted = null);
  return () => (document.body.onkeydown = null);
}
