// The plan view: summary, ages, and the ranked moves or, failing those, the targets.

const FIRST_ROWS = matchMedia("(min-width: 56rem)").matches ? 50 : 5;
const PLAN_LATE_S = 90;

function showSummary(plan) {
  const { timezone, stations } = plan;
  const likely = (side) => stations.filter((station) => riskClass(station) === side).length;
  show("rush", `${clock(plan.rush_start, timezone)}–${clock(plan.rush_end, timezone)}`);
  show("station-count", `of ${count(stations.length, "station")}`);
  if (plan.targets_only) {
    show("saved-trips", "–");
    show("lost-trips", "no moves");
    show("at-risk", "Unknown");
  } else {
    show("saved-trips", Math.round(plan.trips_saved));
    show("lost-trips", `of ${Math.round(plan.lost_trips)} at stake`);
    show("at-risk", ...["empty", "full"].map((side) => html("span", { class: side }, `${likely(side)} ${side} `)));
  }
  byId("plan-view").classList.toggle("targets-only", Boolean(plan.targets_only));
  show("notes", ...plan.notes.map((note) => html("li", {}, note)));
  linkCsv("moves-csv", plan.operator, "moves");
  linkCsv("stations-csv", plan.operator, "stations");
  byId("moves-csv").hidden = Boolean(plan.targets_only);
}

function showAges(plan) {
  const age = (label, seconds, isLate) =>
    html("li", { class: isLate ? "late" : "" }, label, seconds === null ? " never" : ` ${span(seconds + elapsed())} ago`);
  const docksAge = (plan.supply_age_s ?? Infinity) + elapsed();
  show(
    "ages",
    age("Docks counted", plan.supply_age_s, docksAge > plan.supply_late_after_s),
    age("Latest trips", secondsBetween(plan.data_through, plan.at), plan.trips_late),
    age(`Planned ${clock(plan.at, plan.timezone)},`, 0, elapsed() > PLAN_LATE_S),
  );
  const untilRush = secondsBetween(plan.at, plan.rush_start) - elapsed();
  show("rush-when", `${day(plan.rush_start, plan.timezone)}, `, untilRush > 0 ? `in ${span(untilRush)}` : "begun");

  const outdated = docksAge > plan.supply_stale_after_s && !plan.targets_only;
  byId("plan-view").classList.toggle("outdated", outdated);
  showAlert(
    "targets-only",
    outdated ? "These moves rest on dock counts that are now too old." : plan.targets_only && `Targets only. ${plan.targets_only}`,
  );
}

function showWork(plan, choice, choose) {
  const byNeed = (a, b) => Math.abs(b.departures - b.arrivals) - Math.abs(a.departures - a.arrivals);
  const items = plan.targets_only ? plan.stations.filter((station) => station.target !== null).sort(byNeed) : plan.moves;
  const shown = choice.showAll ? items : items.slice(0, FIRST_ROWS);
  const row = plan.targets_only ? targetRow : moveRow;
  const by = clock(plan.rush_start, plan.timezone);
  show("work-title", plan.targets_only ? `Targets for ${by}` : `${count(items.length, "move")} by ${by}`);
  show("work", ...shown.map((item, index) => html("li", {}, row(item, choice, choose, index + 1))));
  if (!items.length) show("work", html("li", {}, html("p", {}, "Nothing is worth a van's time just now.")));
  byId("more").hidden = shown.length === items.length;
  show("more", `Show all ${items.length}`);
}

const moveKey = (move) => JSON.stringify([move.from_station_id, move.to_station_id]);

function workRow(rank, isChosen, onclick, legs, figure, caption) {
  return html(
    "button",
    { "aria-pressed": isChosen, onclick },
    html("span", { class: "rank" }, rank),
    html("span", { class: "legs" }, ...legs.flatMap(([tone, verb, text]) => [html("b", { class: tone }, verb), html("span", {}, text)])),
    html("span", { class: "gain" }, html("b", {}, figure), html("small", {}, caption)),
  );
}

function moveRow(move, choice, choose) {
  const legs = [
    ["full", `Take ${move.bikes}`, move.from_name],
    ["empty", `Leave ${move.bikes}`, move.to_name],
  ];
  const onclick = () => choose(move.to_station_id, move);
  const gain = `+${move.trips_saved.toFixed(move.trips_saved < 10 ? 1 : 0)}`;
  return workRow(move.rank, moveKey(move) === choice.move, onclick, legs, gain, `trips, ${move.distance_km.toFixed(1)} km`);
}

function targetRow(station, choice, choose, rank) {
  const legs = [station.departures > station.arrivals ? ["empty", "Drains", station.name] : ["full", "Fills", station.name]];
  const onclick = () => choose(station.station_id);
  const caption = station.capacity === null ? count(station.free_docks_needed, "free dock") : `safe ${safeRange(station)}`;
  return workRow(rank, station.station_id === choice.station, onclick, legs, count(station.target, "bike"), caption);
}
