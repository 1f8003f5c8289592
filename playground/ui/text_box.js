// A live text box. It reports what is typed, finished and pressed as one numbered list, so that nothing is lost or
// reordered when Streamlit merges reruns. See text_box.py.

const TYPING_PAUSE_MS = 40;
const hosts = new WeakMap();

function mount(parent) {
  const box = parent.appendChild(document.createElement("textarea"));
  Object.assign(box, { className: "text-box", rows: 1, spellcheck: false, autocapitalize: "off", autocomplete: "off" });
  const host = { box, reports: [], number: 0, heard: 0, listening: new AbortController() };

  function report(kind, value = "") {
    host.number = Math.max(host.number + 1, Date.now());
    const unheard = host.reports.filter(({ number }) => number > host.heard);
    host.reports = [...unheard, { number: host.number, kind, value }];
    host.send("reports", host.reports);
  }

  function reportTyping() {
    if (!host.typing) return;
    clearTimeout(host.typing);
    host.typing = null;
    report("typed", box.value);
  }

  function finish() {
    reportTyping();
    if (host.isUnfinished) report("finished");
    host.isUnfinished = false;
  }

  function onInput(event) {
    fit(box);
    clearTimeout(host.typing);
    host.isUnfinished = true;
    host.isComposing = Boolean(event.isComposing); // setting the text now would break an input method's draft
    host.typing = setTimeout(reportTyping, TYPING_PAUSE_MS);
  }

  function onKey(event) {
    const breaksLine = box.enterKeyHint === "enter" && !event.ctrlKey && !event.metaKey;
    if (event.key !== "Enter" || event.isComposing || breaksLine) return;
    event.preventDefault();
    finish();
  }

  function onPress(event, selector, name) {
    const pressed = event.target.closest?.(selector);
    if (!pressed || event.button) return;
    finish();
    report("pressed", name(pressed));
  }

  const listen = (target, type, listener) => target.addEventListener(type, listener, { signal: host.listening.signal });
  listen(box, "input", onInput);
  listen(box, "compositionend", onInput);
  listen(box, "keydown", onKey);
  listen(box, "blur", finish);
  host.resizes = new ResizeObserver(() => requestAnimationFrame(() => fit(box)));
  host.resizes.observe(box);
  listen(document, "click", (event) => onPress(event, "[class*=st-key-press-] button", keyOf));
  // A bar may be drawn anew between the press and the release, and then the browser sees no click.
  listen(document, "pointerup", (event) => onPress(event, "[class*=st-key-press-] svg [aria-label^=Add]", labelOf));
  hosts.set(parent, host);
  return host;
}

const keyOf = (button) => button.closest("[class*=st-key-press-]").className.match(/st-key-press-(\S+)/)[1];
const labelOf = (bar) => bar.getAttribute("aria-label");

function fit(box) {
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight + 2}px`;
}

export default function ({ data: { text, heard, label, lines }, parentElement, setStateValue }) {
  const host = hosts.get(parentElement) ?? mount(parentElement);
  const { box } = host;
  if (heard < host.heard) host.number = heard; // the server has started again
  Object.assign(host, { heard, send: setStateValue });
  Object.assign(box, { ariaLabel: label, placeholder: label, enterKeyHint: lines ? "enter" : "done" });
  const isAhead = heard < host.number || host.typing || host.isComposing;
  if (!isAhead && box.value !== text) {
    box.value = text;
    fit(box);
    box.scrollTop = box.scrollHeight;
  }
  return () => {
    clearTimeout(host.typing);
    host.listening.abort();
    host.resizes.disconnect();
    box.remove();
    hosts.delete(parentElement);
  };
}
