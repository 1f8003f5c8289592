// What the frame needs of the browser: the address, and a way to save a chart.

// Streamlit's own way would add to the history at every change.
function writeAddress(page, query) {
  const isHere = location.pathname.split("/").pop() === page;
  if (!isHere) return;
  const search = query && `?${query}`;
  history.replaceState(history.state, "", location.pathname + search);
  if (window.parent !== window) tellHost(page, query, search);
}

// A public host shows the app in a frame, so the address bar is the host's. Each message reaches only the origin named.
function tellHost(page, query, search) {
  if (location.hostname.endsWith(".hf.space")) {
    const queryString = [page && `page=${page}`, query].filter(Boolean).join("&"); // hosts.py reads it back
    window.parent.postMessage({ queryString }, "https://huggingface.co");
  } else {
    window.parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, location.origin);
  }
}

// Streamlit's own button goes with its export of tables, which is off because it lets text run as a formula.
function offerToSaveCharts() {
  for (const chart of document.querySelectorAll("[data-testid=stVegaLiteChart]:not(:has(.save-chart))")) {
    const button = Object.assign(document.createElement("button"), { className: "save-chart", textContent: "Save as SVG" });
    button.onclick = () => save(chart.querySelector("svg"));
    chart.append(button);
  }
}

function save(svg) {
  const copy = svg.cloneNode(true);
  copy.style.color = getComputedStyle(svg).color;
  copy.style.background = getComputedStyle(document.querySelector(".stApp")).backgroundColor;
  const href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  Object.assign(document.createElement("a"), { href, download: "chart.svg" }).click();
}

export default function ({ data: { page, query } }) {
  writeAddress(page, query);
  document.body.onpointerover = document.body.onkeyup = offerToSaveCharts;
}
