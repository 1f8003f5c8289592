// A phone's end of its WebSocket: it shows the parts that Python sends, and sends back the forms. See phones.py.

const PARTS = ["player", "text", "status", "form"];
const RETRY = 1000; // milliseconds
const PATIENCE = 4000;

// Who this browser is. A frame on another site may be denied local storage, but can keep a cookie for this script to
// read. Where both are blocked, the tab's name still outlasts a reload.
function playerKey() {
  const fresh = `player-${crypto.getRandomValues(new Uint32Array(4)).join("-")}`;
  try {
    return (localStorage.playgroundPlayer ??= fresh);
  } catch {
    const kept = () => document.cookie.match(/playground-player=([\w-]+)/)?.[1];
    if (!kept()) document.cookie = `playground-player=${fresh}; path=/; max-age=86400; samesite=none; secure; partitioned`;
    if (kept()) return kept();
    if (!window.name.startsWith("player-")) window.name = fresh;
    return window.name;
  }
}

function mount(parent, path, onRoom) {
  const screen = Object.assign(parent.appendChild(document.createElement("div")), { className: "room-screen" });
  screen.innerHTML = PARTS.map((name) => `<div data-part="${name}"></div>`).join("");
  screen.querySelector("[data-part=status]").role = "status";
  const key = playerKey();
  let shown = {};
  let unanswered = {}; // the last move, which goes again if the connection fails first
  let socket, timer;

  function hangUp() {
    clearTimeout(timer);
    if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
  }

  function connectIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  }

  function connect() {
    hangUp();
    socket = new WebSocket(new URL(path, location.href).href.replace("http", "ws"));
    socket.onopen = () => send(unanswered);
    socket.onmessage = (event) => show(JSON.parse(event.data));
    socket.onclose = () => {
      screen.dataset.link = "lost";
      connectIn(RETRY);
    };
  }

  function send(move) {
    unanswered = move;
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ ...move, key }));
    connectIn(PATIENCE);
  }

  function show(parts) {
    clearTimeout(timer);
    unanswered = {};
    PARTS.forEach((name, place) => {
      if (parts[name] !== shown[name]) screen.children[place].innerHTML = parts[name] ?? "";
    });
    shown = parts;
    screen.dataset.link = parts.player ? "open" : "closed";
    onRoom(Boolean(parts.player));
  }

  screen.onsubmit = (event) => {
    event.preventDefault();
    send(Object.fromEntries(new FormData(event.target, event.submitter)));
  };
  // After a sleep, a connection can look open and be dead.
  document.onvisibilitychange = () => document.hidden || connect();
  connect();
  return () => {
    document.onvisibilitychange = null;
    hangUp();
    screen.remove();
  };
}

const hosts = new WeakMap();

export default function ({ data, parentElement, setTriggerValue }) {
  const host = hosts.get(parentElement) ?? {};
  hosts.set(parentElement, host);
  host.isOpen = data.isOpen;
  host.unmount ??= mount(parentElement, data.path, (isOpen) => {
    if (isOpen !== host.isOpen) setTriggerValue("room", Date.now());
  });
  return () => {
    host.unmount();
    hosts.delete(parentElement);
  };
}
