
// Only the rows in view are in the page, which is why they have a fixed height.
const rowHeight = 26, spareRows = 10;

const chosenVerdicts = new Set();
// listed has the functions that pass the filters, and rows those and a heading for each package.
let listed = [], rows = [];

const urgency = fn => verdicts.indexOf(fn.Verdict);

// Packages with bugs come first, and in each the functions go by verdict.
const ordered = [...Map.groupBy(data.Functions, fn => fn.Unit).values()]
  .map(functions => functions.sort((a, b) => urgency(a) - urgency(b)))
  .sort((a, b) => urgency(a[0]) - urgency(b[0]))
  .flat();

function searchText(fn) {
  return fn.searchText ??= [fn.Name, fn.Name.replace(/[(*)]/g, ''), data.Files[fn.At[0]].Name, fn.Reason ?? '', ...(fn.Findings ?? []).map(f => f.Message)].join('\n').toLowerCase();
}

function applyFilters() {
  const words = byId('search').value.toLowerCase().split(/\s+/).filter(Boolean);
  listed = ordered.filter(fn => (!chosenVerdicts.size || chosenVerdicts.has(fn.Verdict)) && words.every(word => searchText(fn).includes(word)));
  rows = [...Map.groupBy(listed, fn => fn.Unit)].flatMap(([unit, functions]) => [{unit, functions}, ...functions]);
  byId('rows').style.height = `${rows.length * rowHeight}px`;
  byId('list').scrollTop = 0;
  show(byId('count'), listed.length < ordered.length && `${listed.length} of `, plural(ordered.length, 'function'));
  drawRows();
}

function unitRow({unit, functions}) {
  const byVerdict = Map.groupBy(functions, fn => fn.Verdict);
  return html('div', {class: 'row unit', role: 'presentation', title: unit}, html('span', {class: 'name'}, html('bdi', {}, unit)), [...byVerdict].map(([verdict, those]) =>
    html('span', {class: `tone ${verdict}`, title: verdict}, `${signs[verdict]} ${those.length}`)));
}

function functionRow(fn, index) {
  const attributes = {class: 'row', role: 'option', id: `row${index}`, title: fn.Name, 'aria-label': `${fn.Name}: ${fn.Verdict}`, 'aria-selected': fn === current.fn};
  return html('div', {...attributes, click: () => select(fn)}, html('span', {class: `tone ${fn.Verdict}`}, signs[fn.Verdict]), html('span', {class: 'name'}, fn.Short));
}

function drawRows() {
  const list = byId('list'), first = Math.max(Math.floor(list.scrollTop / rowHeight) - spareRows, 0);
  show(byId('rows'), rows.slice(first, first + Math.ceil(list.clientHeight / rowHeight) + 2 * spareRows).map((row, i) => {
    const node = row.functions ? unitRow(row) : functionRow(row, first + i);
    node.style.top = `${(first + i) * rowHeight}px`;
    return node;
  }));
  list.setAttribute('aria-activedescendant', `row${rows.indexOf(current.fn)}`);
}

function select(fn) {
  drawDetail({fn, finding: Math.max(fn?.Findings?.findIndex(f => f.Verdict === fn.Verdict) ?? 0, 0)});
  const list = byId('list'), index = rows.indexOf(fn);
  if (index >= 0) list.scrollTop = clamp(list.scrollTop, (index + 1) * rowHeight - list.clientHeight, (index - 1) * rowHeight);
  drawRows();
  if (fn) history.replaceState(null, '', `#${encodeURIComponent(fn.Name)}`);
}

function move(by) {
  const index = listed.indexOf(current.fn);
  if (listed.length) select(listed[index < 0 ? 0 : clamp(index + by, 0, listed.length - 1)]);
}

function filterButton(verdict) {
  const button = html('button', {type: 'button', class: verdict, 'aria-pressed': false, click() {
    if (!chosenVerdicts.delete(verdict)) chosenVerdicts.add(verdict);
    button.setAttribute('aria-pressed', chosenVerdicts.has(verdict));
    applyFilters();
    move(0);
  }}, `${signs[verdict]} ${verdict} `, html('b', {}, String(ordered.filter(fn => fn.Verdict === verdict).length)));
  return button;
}
