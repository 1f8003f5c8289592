// Decides whether an arrow key is meant for a figure, or for whatever has the focus.

const TEXT_BOXES = "input:not([type=range], [type=radio], [type=checkbox], [role=combobox]), textarea";
const USE_ARROWS = `input, textarea, select, [contenteditable], [role=slider], [role=tab], [role=radiogroup],
  [role=toolbar], [role=listbox], [role=menu], [role=grid], [role=dialog], canvas`;

const players = []; // the first gets the keys
let finishedWith = null; // a text box just after Enter, or a button just after a click

function listenForKeys(player) {
  players.push(player);
  document.addEventListener("keydown", onKey, true);
  document.addEventListener("pointerdown", onPointer, true);
  document.addEventListener("input", onEdit, true);
}

function stopListeningForKeys(player) {
  players.splice(players.indexOf(player), 1);
}

function onEdit() {
  finishedWith = null;
}

function onPointer(event) {
  const path = event.composedPath();
  finishedWith = path[0].closest?.("button:not([role=tab])") ?? null;
  const touched = players.find((player) => path.includes(player.holder));
  if (touched) {
    stopListeningForKeys(touched);
    players.unshift(touched);
  }
}

function onKey(event) {
  const target = event.composedPath()[0];
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const modified = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
  if (!by || modified || event.isComposing) {
    const submits = target.matches("textarea:not([enterkeyhint=done])") ? event.ctrlKey || event.metaKey : true;
    const entered = event.key === "Enter" && !event.isComposing && target.matches(TEXT_BOXES) && submits;
    finishedWith = entered ? target : null;
    return;
  }
  if (target !== finishedWith && target.closest(USE_ARROWS)) return;
  const candidates = players.filter((player) => player.takesKeys());
  const onScreen = candidates.filter((player) => player.isOnScreen());
  const player = onScreen.find((each) => event.composedPath().includes(each.holder)) ?? onScreen[0] ?? candidates[0];
  if (!player) return;
  event.preventDefault();
  event.stopPropagation();
  player.move(by);
}

