// What is on show, and keeping it fresh. The address holds the view and city, for bookmarks.

const REFRESH_MS = 15_000;

let plan = null;
let choice = {};
let latestRefresh = 0;

const address = () => new URLSearchParams(location.hash.slice(1));
const map = new StationMap(choose);

function choose(stationId, stop) {
  choice = { ...choice, station: stationId, stop: stop?.station_id };
  showPlan();
  if (stop) map.lookAt(stop);
  (stop ? byId("map-frame") : byId("station")).scrollIntoView({ block: "nearest", behavior: "smooth" });
}

async function showPlan() {
  const shown = plan;
  const find = (id) => plan.stations.find((station) => station.station_id === id);
  const station = find(choice.station) ?? find(plan.moves[0]?.to_station_id) ?? plan.stations[0];
  byId("plan-view").hidden = false;
  showSummary(plan);
  showAges(plan);
  showWork(plan, choice, choose);
  map.update(plan, station.station_id, stopsOf(plan).find((stop) => stop.station_id === choice.stop));
  const options = plan.stations.map(({ station_id, name }) => [station_id, name]);
  showOptions("station-choice", options.sort((a, b) => a[1].localeCompare(b[1])), station.station_id);
  showStation(station);
  const hours = await loadCurve(plan.operator, station.station_id).catch(() => []);
  if (plan === shown && byId("station-choice").value === station.station_id) showCurve(plan, hours);
}

async function refresh() {
  const turn = ++latestRefresh;
  const isHealth = address().get("view") === "health";
  byId("plan-tab").setAttribute("aria-current", !isHealth);
  byId("health-tab").setAttribute("aria-current", isHealth);
  try {
    const operators = await load("api/operators");
    const operator = address().get("operator") ?? operators[0]?.operator;
    if (!operator) throw new Error("No operator has data yet. Load trips with `dockcast ingest`.");
    showOptions("city", operators.map((each) => [each.operator, each.label]), operator);
    byId("plan-tab").hash = new URLSearchParams({ operator });
    byId("health-tab").hash = new URLSearchParams({ operator, view: "health" });
    const data = await load(isHealth ? "api/health" : `api/operators/${encodeURIComponent(operator)}/plan`);
    if (turn !== latestRefresh) return;
    shownSince = data.madeAt;
    showAlert("problem", null);
    if (isHealth) showHealth(data, operators);
    else {
      plan = data;
      await showPlan();
    }
  } catch (error) {
    if (turn === latestRefresh) showAlert("problem", error.message);
  }
}

function navigate() {
  // One city's tours must never stand under another's name.
  [plan, choice] = [null, {}];
  byId("plan-view").hidden = byId("health-view").hidden = true;
  refresh();
}

async function keepFresh() {
  await refresh();
  if (!SAVED) setTimeout(keepFresh, REFRESH_MS);
}

byId("city").onchange = (event) => (location.hash = new URLSearchParams({ operator: event.target.value }));
byId("station-choice").onchange = (event) => choose(event.target.value);
byId("more").onclick = () => {
  choice.showAll = true;
  showPlan();
};
addEventListener("hashchange", navigate);
addEventListener("resize", () => plan && showPlan());
document.addEventListener("visibilitychange", () => document.hidden || refresh());
setInterval(() => {
  tick();
  if (plan) showAges(plan);
}, 1000);
keepFresh();
