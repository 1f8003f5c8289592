// Plays a figure that Python laid out: shows a frame, plays, shows tips and reports clicks. See markup.py.

const PLAY_MS = 1100;
const LONGEST_PLAY_MS = 45000; // a long text plays faster, down to QUICKEST_MS a step
const QUICKEST_MS = 280;
const PAUSED_AFTER_MS = 500;

function setValue(element, name, value) {
  if (name === "text") element.textContent = value;
  else if (name.startsWith("--")) element.style.setProperty(name, value);
  else element.setAttribute(name, value);
  if (name === "data-value") element.style.setProperty("--value", value);
}

function signed(value) {
  return (value < 0 ? "−" : "+") + Math.abs(value).toFixed(2);
}

class Player {
  // `report(name, detail, step)` hears of clicks and of pauses in stepping. A saved file has nobody to tell.
  constructor(holder, report = null) {
    this.holder = holder;
    this.report = report;
    holder.addEventListener("click", (event) => this.onClick(event));
    holder.addEventListener("keydown", (event) => this.onKey(event));
    holder.addEventListener("input", (event) => this.move(event.target.valueAsNumber - this.step));
    holder.addEventListener("pointermove", (event) => this.onPointer(event));
    holder.addEventListener("pointerdown", (event) => this.onPointer(event));
    holder.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") this.hideTip();
    });
    holder.addEventListener("scroll", () => this.makeCopies(), true);
    holder.addEventListener("focusin", (event) => this.onFocus(event.target));
    holder.addEventListener("focusout", (event) => {
      if (event.target === this.hovered) this.hideTip();
    });
    this.resizes = new ResizeObserver(() => this.follow("instant"));
    listenForKeys(this);
  }

  close() {
    clearInterval(this.playing);
    clearTimeout(this.pausing);
    this.resizes.disconnect();
    stopListeningForKeys(this);
  }

  load(drawing, step) {
    const hadFocus = this.holder.matches(":focus-within");
    this.drawing = drawing;
    this.holder.innerHTML = drawing.markup;
    this.root = this.holder.firstElementChild;
    this.root.classList.toggle("reporting", Boolean(this.report));
    this.tip = this.root.querySelector(".tip");
    this.scroller = this.root.querySelector(".scroller");
    this.repeats = [...this.root.querySelectorAll("[data-bind^=data-repeat]")].map((parent) => ({
      parent,
      xs: this.bindingsOf(parent)[0].track,
      template: parent.removeChild(parent.firstElementChild),
      copies: new Map(),
    }));
    this.repeats.forEach(({ parent }) => parent.removeAttribute("data-bind"));
    this.bindings = this.bindingsWithin(this.root);
    this.show(step, "instant");
    this.showPlaying();
    this.resizes.disconnect();
    if (this.scroller) this.resizes.observe(this.scroller);
    if (hadFocus) this.root.focus({ preventScroll: true });
  }

  bindingsOf(element) {
    return element.dataset.bind.split(" ").map((binding) => {
      const [name, number] = binding.split(":");
      return { element, name, track: this.drawing.tracks[number] };
    });
  }

  bindingsWithin(parent) {
    return [...parent.querySelectorAll("[data-bind]")].flatMap((element) => this.bindingsOf(element));
  }

  // Showing a step

  show(step, scrolling = "auto") {
    const { first, last } = this.drawing;
    this.step = Math.max(first, Math.min(step, last));
    this.frame = this.step - first;
    for (const binding of this.bindings) {
      const value = binding.track[this.frame];
      if (value !== binding.shown) setValue(binding.element, binding.name, value);
      binding.shown = value;
    }
    this.root.querySelectorAll("[data-frame]").forEach((element) => this.markWhen(element));
    this.root.dataset.step = this.step;
    this.root.dataset.beat = this.step % 2; // a change of beat starts the animations again
    const scrubber = this.root.querySelector(".scrubber");
    if (scrubber) {
      scrubber.value = this.step;
      scrubber.style.setProperty("--done", this.frame / Math.max(1, last - first));
      this.control("back").ariaDisabled = this.step === first;
      this.control("next").ariaDisabled = this.step === last;
    }
    this.follow(scrolling);
    if (this.hovered) this.showTip(this.hovered);
  }

  markWhen(element) {
    const when = ["past", "now", "future"][Math.sign(element.dataset.frame - this.frame) + 1];
    if (element.dataset.when !== when) element.dataset.when = when;
  }

  follow(scrolling) {
    const { scroller } = this;
    if (scroller?.dataset.follow) {
      const left = scroller.dataset.follow * this.scale() - scroller.clientWidth;
      const isFar = Math.abs(left - scroller.scrollLeft) > scroller.clientWidth;
      scroller.scrollTo({ left, behavior: isFar ? "instant" : scrolling });
    }
    this.makeCopies();
    const token = this.root.querySelector(".painted [data-when=now]");
    token?.closest(".painted").scrollTo({ top: token.offsetTop - token.offsetHeight }); // with the line before it
  }

  scale() {
    const canvas = this.scroller.firstElementChild;
    return canvas.getBoundingClientRect().width / canvas.viewBox.baseVal.width || 1;
  }

  // Of a long row of columns, only those near the view exist.
  makeCopies() {
    if (!this.repeats.length) return;
    const scale = this.scale();
    this.root.classList.toggle("too-wide", this.scroller.scrollWidth > this.scroller.clientWidth);
    this.scroller.classList.toggle("scrolled", this.scroller.scrollLeft > 0);
    const width = this.scroller.clientWidth / scale;
    const middle = this.scroller.scrollLeft / scale + width / 2;
    for (const { parent, xs, template, copies } of this.repeats) {
      xs.forEach((x, index) => {
        const isNear = Math.abs(x - middle) < width;
        if (isNear && !copies.has(index)) {
          const copy = template.cloneNode(true);
          for (const { element, name, track } of [...this.bindingsOf(copy), ...this.bindingsWithin(copy)]) {
            setValue(element, name, track[index]);
          }
          if (copy.dataset.frame) this.markWhen(copy);
          copies.set(index, parent.appendChild(copy));
        } else if (!isNear && copies.has(index)) {
          copies.get(index).remove();
          copies.delete(index);
        }
      });
    }
  }

  // Stepping and playing

  control(name) {
    return this.root.querySelector(`[data-control=${name}]`);
  }

  takesKeys() {
    return this.drawing.last > this.drawing.first && this.holder.checkVisibility();
  }

  isOnScreen() {
    const { top, bottom } = this.holder.getBoundingClientRect();
    return (top + bottom) / 2 > 0 && (top + bottom) / 2 < innerHeight;
  }

  move(by) {
    this.pause();
    this.show(this.step + by);
    if (this.report) this.pausing = setTimeout(() => this.reportPause(), PAUSED_AFTER_MS);
  }

  // Tells of a step that is still waiting to be told.
  reportPause() {
    if (!this.pausing) return;
    clearTimeout(this.pausing);
    this.pausing = null;
    this.report("step", "", this.step);
  }

  play(looping = false) {
    this.pause();
    const steps = this.drawing.last - this.drawing.first + 1;
    this.pace = Math.max(QUICKEST_MS, Math.min(PLAY_MS, LONGEST_PLAY_MS / steps));
    let rests = 0;
    this.playing = setInterval(() => {
      if (this.step < this.drawing.last) this.show(this.step + 1);
      else if (!looping) this.move(0);
      else if (++rests % 3 === 0) this.show(this.drawing.first);
    }, this.pace);
    this.showPlaying();
  }

  pause() {
    clearInterval(this.playing);
    clearTimeout(this.pausing);
    this.playing = null;
    this.pausing = null;
    if (this.root) this.showPlaying();
  }

  togglePlay() {
    if (this.playing) return this.move(0);
    this.show(this.step === this.drawing.last ? this.drawing.first : this.step + 1);
    this.play();
  }

  autoplay() {
    if (this.drawing.autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.play(true);
  }

  showPlaying() {
    this.root.classList.toggle("playing", Boolean(this.playing));
    this.root.style.setProperty("--pace", `${this.playing ? this.pace : PLAY_MS}ms`);
    this.control("play")?.setAttribute("aria-label", this.playing ? "Pause" : "Play");
    this.root.querySelector(".sentence")?.setAttribute("aria-live", this.playing ? "off" : "polite");
  }

  // Clicks and tips

  onClick({ target }) {
    const control = target.closest("[data-control]")?.dataset.control;
    if (control === "play") return this.togglePlay();
    if (control) return this.move(control === "next" ? 1 : -1);
    if (this.firstTap && target.matches(".unit")) return; // a finger cannot hover, so its first tap only shows the value
    const go = target.closest("[data-go]")?.dataset.go;
    const { click, detail = "" } = target.closest("[data-click]")?.dataset ?? {};
    if (go) this.move(go - this.frame);
    if (click && this.report) {
      if (this.playing) this.move(0);
      this.reportPause();
      this.report(click, detail, this.step);
    }
  }

  onKey(event) {
    if (event.key === "Escape") this.hideTip();
    if (!["Enter", " "].includes(event.key) || !event.target.matches("[role=button]")) return;
    event.preventDefault();
    this.onClick(event);
  }

  onFocus(target) {
    if (target.matches("[data-tip]:focus-visible")) this.showTip(target);
  }

  onPointer({ target, type, pointerType }) {
    const element = target.closest("[data-tip]");
    if (pointerType === "touch" && type === "pointermove") return;
    this.firstTap = pointerType === "touch" && element !== this.hovered;
    if (element) this.showTip(element);
    else this.hideTip();
  }

  showTip(element) {
    if (!element.isConnected) return this.hideTip();
    const { tip, number, value = number, click } = element.dataset;
    this.hovered = element;
    this.tip.textContent = tip + (value === undefined ? "" : signed(value));
    this.tip.dataset.about = click ?? "";
    this.tip.hidden = false;
    const figure = this.root.getBoundingClientRect();
    const { left, top, width, bottom } = element.getBoundingClientRect();
    const x = left + width / 2 - figure.left - this.tip.offsetWidth / 2;
    const above = top - figure.top - this.tip.offsetHeight - 8;
    this.tip.style.left = `${Math.max(0, Math.min(x, figure.width - this.tip.offsetWidth))}px`;
    this.tip.style.top = `${above >= 0 ? above : bottom - figure.top + 8}px`;
  }

  hideTip() {
    this.hovered = null;
    this.tip.hidden = true;
  }
}

// In a saved file, or in a notebook's frame, which is made to fit.
function playAlone(holder) {
  const drawing = JSON.parse(holder.textContent);
  const player = new Player(holder);
  player.load(drawing, Number(holder.dataset.opening ?? drawing.opening));
  player.autoplay();
  const frame = window.frameElement;
  if (frame?.srcdoc) {
    document.body.classList.add("framed");
    new ResizeObserver(() => (frame.style.height = `${document.body.offsetHeight + 1}px`)).observe(document.body);
  }
}
