// The stations by position alone: tiles would need the internet.

const RISK_LABELS = {
  empty: "Likely empty",
  "empty-some": "May empty",
  fine: "Fine",
  "full-some": "May fill",
  full: "Likely full",
  unknown: "Closed or unknown",
};
const KM_PER_DEGREE = 111.2;
const HOPS_DRAWN = 60;

function riskClass(station) {
  if (station.status !== "live") return "unknown";
  const side = station.risk_empty >= station.risk_full ? "empty" : "full";
  const risk = station[`risk_${side}`];
  if (risk >= 0.5) return side;
  return risk >= 0.2 ? `${side}-some` : "fine";
}

const quantile = (values, share) =>
  [...values].sort((a, b) => a - b)[Math.floor((values.length - 1) * share)];

class StationMap {
  points = new Map();
  // What to keep in sight, in km, once the user has zoomed; until then, the whole city.
  view = null;

  constructor(onChoose) {
    this.node = byId("map");
    this.onChoose = onChoose;
    show("legend", ...Object.entries(RISK_LABELS).map(([key, label]) => html("li", { class: key }, label)));
    byId("zoom-in").onclick = () => this.zoom(1.7);
    byId("zoom-out").onclick = () => this.zoom(1 / 1.7);
    byId("zoom-fit").onclick = () => this.look(null);
    this.node.onpointerdown = (event) => (this.grip = event);
    this.node.onpointermove = (event) => this.drag(event);
    new ResizeObserver(() => this.draw()).observe(byId("map-frame"));
  }

  update(plan, chosenStation, chosenStop) {
    if (plan.operator !== this.plan?.operator) this.view = null;
    Object.assign(this, { plan, chosenStation, chosenStop });
    const placed = plan.stations.filter((station) => station.lat !== null && station.lon !== null);
    const middle = (key) => quantile(placed.map((station) => station[key]), 0.5);
    const [lat, lon] = [middle("lat"), middle("lon")];
    const kmPerLon = KM_PER_DEGREE * Math.cos((lat * Math.PI) / 180);
    this.points = new Map(
      placed.map((station) => [
        station.station_id,
        { station, x: (station.lon - lon) * kmPerLon, y: (lat - station.lat) * KM_PER_DEGREE },
      ]),
    );
    this.draw();
  }

  around(points, margin) {
    const { width, height } = this.node.getBoundingClientRect();
    const extent = (axis) => {
      const values = points.map((point) => point[axis]);
      const [least, most] = [Math.min(...values), Math.max(...values)];
      return [(least + most) / 2, Math.max(most - least, 0.5)];
    };
    const [[x, wide], [y, tall]] = [extent("x"), extent("y")];
    return { x, y, pxPerKm: Math.min(width / wide, height / tall) / margin };
  }

  wholeCity() {
    // One station listed in the wrong place must not shrink the city to a dot.
    const points = [...this.points.values()];
    const away = (point) => Math.hypot(point.x, point.y);
    const reach = 5 * quantile(points.map(away), 0.9) + 5;
    return this.around(points.filter((point) => away(point) <= reach), 1.15);
  }

  look(view) {
    this.view = view;
    this.draw();
  }

  ends(stop) {
    return [this.points.get(stop.from_station_id), this.points.get(stop.station_id)].filter(Boolean);
  }

  lookAt(stop) {
    this.look(this.around(this.ends(stop), 2.5));
  }

  zoom(factor) {
    const view = this.view ?? this.wholeCity();
    this.look({ ...view, pxPerKm: view.pxPerKm * factor });
  }

  drag(event) {
    if (!this.view || !event.buttons || !this.grip) return;
    const [dx, dy] = [event.clientX - this.grip.clientX, event.clientY - this.grip.clientY];
    if (Math.hypot(dx, dy) < 4) return;
    this.node.setPointerCapture(event.pointerId);
    this.grip = event;
    const { x, y, pxPerKm } = this.view;
    this.look({ x: x - dx / pxPerKm, y: y - dy / pxPerKm, pxPerKm });
  }

  draw() {
    const { width, height } = this.node.getBoundingClientRect();
    if (!width) return;
    if (!this.points.size) {
      return show("map", svg("text", { x: 16, y: 28 }, "No station has a known position."));
    }
    const view = this.view ?? this.wholeCity();
    const onScreen = (point) => [
      width / 2 + (point.x - view.x) * view.pxPerKm,
      height / 2 + (point.y - view.y) * view.pxPerKm,
    ];
    const cityPx = (Math.min(width, height) * view.pxPerKm) / this.wholeCity().pxPerKm;
    const radius = Math.max(2.2, Math.min(8, cityPx / Math.sqrt(this.points.size) / 4));
    const chosen = this.points.get(this.chosenStation);
    const stops = this.chosenStop ? [this.chosenStop] : stopsOf(this.plan).slice(0, HOPS_DRAWN);
    const named = this.chosenStop ? this.ends(this.chosenStop) : [chosen].filter(Boolean);
    this.node.classList.toggle("zoomed", Boolean(this.view));
    show(
      "map",
      ...[...this.points.values()]
        .sort((a, b) => a.station.lost_trips - b.station.lost_trips)
        .map((point) => this.dot(point.station, onScreen(point), radius)),
      ...stops
        .filter((stop) => stop.from_station_id)
        .flatMap((stop) => route(stop, this.ends(stop).map(onScreen), radius, stop === this.chosenStop)),
      ...named.flatMap((point) => nameTag(point.station.name, onScreen(point), radius)),
      ...scaleBar(view.pxPerKm, height),
    );
  }

  dot(station, [cx, cy], r) {
    const onclick = () => this.onChoose(station.station_id);
    const title = svg("title", {}, station.name);
    return svg("circle", { class: `dot ${riskClass(station)}`, cx, cy, r, onclick }, title);
  }
}

function route(stop, [[x1, y1], [x2, y2]], radius, isChosen) {
  const length = Math.hypot(x2 - x1, y2 - y1);
  const angle = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  const arrow = svg("path", {
    class: isChosen ? "route chosen" : "route",
    d: `M${radius} 0H${length - radius - 1}m-6 -4l6 4l-6 4`,
    transform: `translate(${x1} ${y1}) rotate(${angle})`,
  });
  if (length < 2 * radius + 26) return [arrow];
  const [x, y] = [(x1 + x2) / 2, (y1 + y2) / 2];
  return [
    arrow,
    svg("circle", { class: "badge", cx: x, cy: y, r: 8 }),
    svg("text", { class: "badge-text", x, y: y + 3.5 }, stop.rank),
  ];
}

const nameTag = (name, [x, y], radius) => [
  svg("circle", { class: "ring", cx: x, cy: y, r: radius + 2 }),
  svg("text", { class: "label", x, y: y - radius - 7 }, name),
];

function scaleBar(pxPerKm, height) {
  const km = [50, 20, 10, 5, 2, 1, 0.5, 0.2].find((step) => step * pxPerKm <= 110) ?? 0.1;
  return [
    svg("path", { class: "scale", d: `M12 ${height - 16}v4h${km * pxPerKm}v-4` }),
    svg("text", { x: 16, y: height - 18 }, km < 1 ? `${km * 1000} m` : `${km} km`),
  ];
}
