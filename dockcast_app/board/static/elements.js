// Building the page. Text only ever goes in as text nodes, so names are never markup.

const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const show = (id, ...children) => byId(id).replaceChildren(...children);

function showAlert(id, message) {
  byId(id).hidden = !message;
  show(id, message ?? "");
}

// Rebuilding an unchanged list would close it under the user's finger.
function showOptions(id, options, chosen) {
  const select = byId(id);
  const signature = JSON.stringify(options);
  if (select.signature !== signature) {
    show(id, ...options.map(([value, label]) => html("option", { value }, label)));
    select.signature = signature;
  }
  select.value = chosen;
}
