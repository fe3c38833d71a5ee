// The plan view: summary, ages, and each van's stops or, failing those, the targets.

const FIRST_ROWS = matchMedia("(min-width: 56rem)").matches ? 50 : 5;
const PLAN_LATE_S = 90;

function showSummary(plan) {
  const { stations } = plan;
  const likely = (side) => stations.filter((station) => riskClass(station) === side).length;
  show("rush", `${clock(plan.rush_start)}–${clock(plan.rush_end)}`);
  show("station-count", `of ${count(stations.length, "station")}`);
  if (plan.targets_only) {
    show("saved-trips", "–");
    show("lost-trips", "no tours");
    show("at-risk", "Unknown");
  } else {
    show("saved-trips", Math.round(plan.trips_saved));
    show("lost-trips", `of ${Math.round(plan.lost_trips)} in 24 h`);
    show("at-risk", ...["empty", "full"].map((side) => html("span", { class: side }, `${likely(side)} ${side} `)));
  }
  byId("plan-view").classList.toggle("targets-only", Boolean(plan.targets_only));
  show("notes", ...plan.notes.map((note) => html("li", {}, note)));
  linkCsv("tours-csv", plan.operator, "tours");
  linkCsv("stations-csv", plan.operator, "stations");
  byId("tours-csv").hidden = Boolean(plan.targets_only);
}

function showAges(plan) {
  const age = (label, seconds, isLate) =>
    html("li", { class: isLate ? "late" : "" }, label, seconds === null ? " never" : ` ${span(seconds + elapsed())} ago`);
  const docksAge = (plan.supply_age_s ?? Infinity) + elapsed();
  show(
    "ages",
    age("Docks counted", plan.supply_age_s, docksAge > plan.supply_late_after_s),
    age("Latest trips", secondsBetween(plan.data_through, plan.at), plan.trips_late),
    age(`Planned ${clock(plan.at)},`, 0, elapsed() > PLAN_LATE_S),
  );
  const untilRush = secondsBetween(plan.at, plan.rush_start) - elapsed();
  show("rush-when", `${day(plan.rush_start)}, `, untilRush > 0 ? `in ${span(untilRush)}` : "begun");

  const outdated = docksAge > plan.supply_stale_after_s && !plan.targets_only;
  byId("plan-view").classList.toggle("outdated", outdated);
  showAlert(
    "targets-only",
    outdated ? "These tours rest on dock counts that are now too old." : plan.targets_only && `Targets only. ${plan.targets_only}`,
  );
}

function showWork(plan, choice, choose) {
  const byNeed = (a, b) => Math.abs(b.departures - b.arrivals) - Math.abs(a.departures - a.arrivals);
  const items = plan.targets_only ? plan.stations.filter((station) => station.target !== null).sort(byNeed) : stopsOf(plan);
  const shown = choice.showAll ? items : items.slice(0, FIRST_ROWS);
  const row = plan.targets_only ? targetRow : stopRow;
  const by = clock(plan.rush_start);
  show("work-title", plan.targets_only ? `Targets for ${by}` : `${count(items.length, "stop")} for ${count(plan.tours.length, "van")}${shiftDay(plan)}`);
  show("work", ...shown.map((item, index) => html("li", {}, row(item, choice, choose, index + 1))));
  if (!items.length) show("work", html("li", {}, html("p", {}, plan.why_no_stops ?? "No station has a target.")));
  byId("more").hidden = shown.length === items.length;
  show("more", `Show all ${items.length}`);
}

const shiftDay = ({ tours }) => (tours.length ? `, ${day(tours[0].start.leave_at)}` : "");

// Every van's stops in order. `from_station_id` is that of the stop before, if there is one.
const stopsOf = (plan) =>
  plan.tours.flatMap(({ van, stops }) =>
    stops.map((stop, index) => ({
      ...stop,
      van,
      rank: index + 1,
      time: clock(stop.arrive_at),
      from_station_id: stops[index - 1]?.station_id,
    })),
  );

function workRow(rank, isChosen, onclick, legs, figure, caption) {
  return html(
    "button",
    { "aria-pressed": isChosen, onclick },
    html("span", { class: "rank" }, rank),
    html("span", { class: "legs" }, ...legs.flatMap(([tone, verb, text]) => [html("b", { class: tone }, verb), html("span", {}, text)])),
    html("span", { class: "gain" }, html("b", {}, figure), html("small", {}, caption)),
  );
}

function stopRow(stop, choice, choose) {
  const legs = [
    stop.bikes > 0 ? ["empty", `Leave ${stop.bikes}`, stop.name] : ["full", `Take ${-stop.bikes}`, stop.name],
    ["", `Van ${stop.van}`, `then ${stop.load} on board`],
  ];
  const onclick = () => choose(stop.station_id, stop);
  return workRow(stop.rank, stop.station_id === choice.stop, onclick, legs, stop.time, `${stop.trips_saved.toFixed(1)} trips`);
}

function targetRow(station, choice, choose, rank) {
  const legs = [station.departures > station.arrivals ? ["empty", "Drains", station.name] : ["full", "Fills", station.name]];
  const onclick = () => choose(station.station_id);
  const caption = station.capacity === null ? count(station.free_docks_needed, "free dock") : `safe ${safeRange(station)}`;
  return workRow(rank, station.station_id === choice.station, onclick, legs, count(station.target, "bike"), caption);
}
