'use strict';

const byId = id => document.getElementById(id);
const data = JSON.parse(byId('data').textContent);

const verdicts = ['bug', 'conditional', 'unknown', 'proved'];
// Colour is never the only sign of a verdict or a status.
const signs = {bug: '✗', failing: '✗', conditional: '◆', unknown: '?', open: '?', proved: '✓'};

// Each of these becomes one character, so that columns stay, and none can reorder the text around it.
const invisible = /[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

// fill is the only way that data gets into the page: as attributes and as text.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat(2)) {
    if (child) node.append(typeof child === 'string' ? child.replace(invisible, '\ufffd') : child);
  }
  return node;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

function show(node, ...children) {
  node.replaceChildren();
  fill(node, {}, children);
}

const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const lineAt = ([file, line]) => data.Files[file].Lines?.[line - 1];
const placeName = ([file, line]) => `${data.Files[file].Name}:${data.Files[file].Binary ? line - 1 : line}`;
const shortPlace = at => placeName(at).replace(/.*[\\/]/, '');
const clamp = (n, low, high) => Math.max(low, Math.min(high, n));
