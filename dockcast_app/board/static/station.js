// One station: its figures and its forecast curve.

function stockNow({ status, bikes, docks }) {
  if (status === "closed") return "closed";
  if (bikes === null) return "no fresh count";
  return count(bikes, "bike") + (docks === null ? "" : `, ${count(docks, "free dock")}`);
}

function showStation(station) {
  const facts = [
    ["Now", stockNow(station)],
    ["Counted", station.supply_age_s === null ? "never" : ticking(station.supply_age_s)],
  ];
  if (station.bikes_at_rush !== null) {
    facts.push(["At the rush", `about ${count(Math.round(station.bikes_at_rush), "bike")}`]);
  }
  if (station.target !== null) {
    facts.push(["Target", `${station.target} (safe ${safeRange(station)})`]);
  }
  facts.push(["Capacity", station.capacity ?? "unknown"]);
  if (station.status === "live") {
    facts.push(["Runs empty", percent(station.risk_empty)], ["Runs full", percent(station.risk_full)]);
  }
  show("station-name", station.name);
  show("station-facts", ...facts.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]));
}

function showCurve(plan, hours) {
  if (!hours.length) return show("curve", svg("text", { x: 0, y: 20 }, "No forecast."));
  const { width, height } = byId("curve").getBoundingClientRect();
  const [left, top, bottom] = [26, 8, height - 20];
  const highest = Math.max(...hours.flatMap((hour) => [hour.departures_high, hour.arrivals_high]), 1);
  const ceiling = 2 * Math.ceil(highest / 2);
  const pxPerHour = (width - left) / hours.length;
  const x = (time) => left + (secondsBetween(hours[0].hour, time) / 3600) * pxPerHour;
  const y = (riders) => bottom - (riders / ceiling) * (bottom - top);
  const line = (key) => hours.map((hour) => `${x(hour.hour) + pxPerHour / 2},${y(hour[key])}`);
  const ticks = hours.filter((_, index) => index % Math.ceil(50 / pxPerHour) === 0);
  const rushX = x(plan.rush_start);
  show(
    "curve",
    svg("rect", { class: "rush-band", x: rushX, y: 0, width: x(plan.rush_end) - rushX, height: bottom }),
    svg("text", { x: rushX + 4, y: top + 12 }, "Rush"),
    ...[0, ceiling / 2, ceiling].flatMap((riders) => [
      svg("path", { class: "grid", d: `M${left} ${y(riders)}H${width}` }),
      svg("text", { x: left - 5, y: y(riders) + 4, "text-anchor": "end" }, riders),
    ]),
    ...ticks
      .filter((hour) => x(hour.hour) < width - 18)
      .map((hour) => svg("text", { x: x(hour.hour), y: height - 4, "text-anchor": "middle" }, clock(hour.hour))),
    ...["departures", "arrivals"].flatMap((side) => [
      svg("polygon", { class: `range ${side}`, points: [...line(`${side}_high`), ...line(`${side}_low`).reverse()].join(" ") }),
      svg("polyline", { class: `mean ${side}`, points: line(side).join(" ") }),
    ]),
  );
}
