
// The figure as a Streamlit component. See figure.py.

const KEPT_REPORTS = 64;
const hosts = new WeakMap();

function mount(parent) {
  const holder = parent.appendChild(document.createElement("div"));
  const host = { reports: [], number: 0 };
  host.player = new Player(holder, (name, detail, step) => {
    // Streamlit may merge reruns, so each message repeats the latest reports, and Python skips those that it has seen.
    host.number = Math.max(host.number + 1, Date.now());
    const report = { number: host.number, subject: host.subject, name, detail, step };
    host.reports = [...host.reports, report].slice(-KEPT_REPORTS);
    host.send("reports", host.reports);
  });
  // Whatever the viewer presses next finds Python up to date.
  host.catchUp = (event) => {
    if (!event.composedPath().includes(holder)) host.player.reportPause();
  };
  document.addEventListener("pointerdown", host.catchUp, true);
  hosts.set(parent, host);
  return host;
}

export default function ({ data, parentElement, setStateValue }) {
  const host = hosts.get(parentElement) ?? mount(parentElement);
  const { player } = host;
  const { drawing, version, subject, step, jump } = JSON.parse(new TextDecoder().decode(data));
  const isNew = subject !== host.subject;
  const jumps = isNew || jump !== host.jump;
  const wanted = jumps ? (step ?? drawing.opening) : player.step;
  if (jumps) player.pause();
  if (version !== host.version) player.load(drawing, wanted);
  else if (jumps) player.show(wanted);
  if (isNew) player.autoplay();
  Object.assign(host, { version, subject, jump, send: setStateValue });
  return () => {
    document.removeEventListener("pointerdown", host.catchUp, true);
    player.close();
    player.holder.remove();
    hosts.delete(parentElement);
  };
}
