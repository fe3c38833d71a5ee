// Where data comes from, the API or a saved copy, and how old it has grown since.

const SAVED = JSON.parse(byId("saved-data").textContent);
const PATIENCE_MS = 25_000;

async function load(path) {
  if (SAVED) {
    if (!SAVED[path]) throw new Error("That is not in this saved copy.");
    return SAVED[path];
  }
  const response = await fetch(path, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => {
    throw new Error("Dockcast cannot be reached. Trying again.");
  });
  if (response.ok) {
    const body = await response.json();
    // Counted from the server's own figure, so that a wrong clock on a phone does not matter.
    return Object.assign(body, { madeAt: Date.now() - 1000 * response.headers.get("Age") });
  }
  const fault = await response.json().catch(() => ({}));
  throw new Error(fault.detail ?? `Dockcast answered ${response.status}. Trying again.`);
}

async function loadCurve(operator, stationId) {
  const path = `api/operators/${operator}/forecast`;
  if (SAVED) return Object.hasOwn(SAVED[path], stationId) ? SAVED[path][stationId] : [];
  return load(`${path}?${new URLSearchParams({ station_id: stationId })}`);
}

function linkCsv(id, operator, table) {
  const path = `api/operators/${operator}/${table}.csv`;
  byId(id).href = SAVED ? `data:text/csv;charset=utf-8,${encodeURIComponent(SAVED[path])}` : path;
  byId(id).download = `${operator}-${table}.csv`;
}

let shownSince = Date.now();
const elapsed = () => (SAVED ? 0 : (Date.now() - shownSince) / 1000);

// "12 s ago", kept true by `tick`.
function ticking(age) {
  return html("span", { "data-age": age }, `${span(age + elapsed())} ago`);
}

function tick() {
  for (const node of document.querySelectorAll("[data-age]")) {
    node.textContent = `${span(Number(node.dataset.age) + elapsed())} ago`;
  }
}
