// Every operator's state, those in trouble first.

function showHealth(report, operators) {
  const labels = new Map(operators.map(({ operator, label }) => [operator, label]));
  const troubled = report.filter((health) => health.troubles.length);
  const fine = report.filter((health) => !health.troubles.length);
  byId("health-view").hidden = false;
  show("health-title", `${count(report.length, "operator")}, ${troubled.length} in need of attention`);
  show("health-age", "Checked ", ticking(0));
  show("health", ...[...troubled, ...fine].map((health) => healthRow(health, labels.get(health.operator))));
}

function healthRow(health, label) {
  const cell = (name, value) => html("div", {}, html("small", {}, name), value);
  const age = (seconds) => (seconds === null ? "never" : ticking(seconds));
  const share = health.quarantine_share;
  return html(
    "li",
    {},
    html(
      "div",
      { class: "who" },
      html("b", { class: health.troubles.length ? "state failing" : "state" }, label ?? health.operator),
      html("small", {}, `${health.operator}, ${health.active ? "active" : "not active"}; files: ${health.file_state}`),
    ),
    cell("Last good day", health.last_good_day ?? "none"),
    cell("Quarantined", share === null ? "unknown" : `${(share * 100).toFixed(1)}%`),
    cell("Forecast issued", age(health.forecast_age_s)),
    cell("Docks counted", age(health.supply_age_s)),
    html("ul", { class: "problems" }, ...health.troubles.map(({ cause, message }) => html("li", {}, html("b", {}, `${cause}: `), message))),
  );
}
