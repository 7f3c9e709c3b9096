
// current is what the main pane shows. step moves along the path, if one is in view.
const current = {fn: undefined, finding: 0, tab: 0, step: undefined};

const scrolling = (label, ...children) => html('div', {class: 'scroll', tabindex: 0, 'aria-label': label}, ...children);
const caption = text => html('p', {class: 'faint'}, text);
const terms = pairs => html('dl', {}, pairs.filter(([, value]) => value).map(([name, value]) => [html('dt', {}, name), html('dd', {}, value)]));

function missing(fn, view) {
  return [caption('The page does not have this view: it is too large, or other functions took the time and room for it. This command shows it:'),
    html('pre', {}, `cosym explain TARGET '${fn.Name.replaceAll("'", "'\\''")}' --show ${view}`)];
}

function sourceTab(fn, panel) {
  const finding = fn.Findings?.[current.finding], stops = finding ? stopsOf(finding) : [];
  const source = sourceView(fn, stops.map(stop => stop.At)), walk = stops.length > 0 && walkView(finding, stops, source);
  const legend = severity.map(status => {
    const count = fn.Counts[['proved', 'failing', 'open'].indexOf(status)];
    return html('span', {class: count ? `tone ${status}` : ''}, `${signs[status]} ${count} ${status}\u2003`);
  });
  show(panel, html('p', {class: 'faint'}, `Panic sites, for calls of ${fn.Short}:\u2003`, legend), html('div', {class: 'split'}, source.node, walk && walk.node));
  if (walk) (current.step = walk.step)(0);
  else reveal(source.node, source.lineOf(fn.At));
}

function flowTab(fn, panel) {
  if (!fn.Flow) return show(panel, missing(fn, 'ir --dot'));
  const box = scrolling('Control flow', flowView(fn));
  show(panel, caption('Blue edges close loops, and dashed ones unwind. A red or amber box has a line with a failing or an open site.'), box);
  reveal(box, box.querySelector('rect'));
  box.scrollLeft = box.querySelector('rect').getBoundingClientRect().left - box.getBoundingClientRect().left - box.clientWidth / 3;
}

function treeNode(node) {
  const note = text => text && html('span', {class: 'note'}, text);
  return html('details', {open: ''}, html('summary', {}, node.Label, note(node.Note)),
    node.Rows?.map(row => html('div', {}, row.Text, note(row.Note))),
    node.End?.map(text => html('pre', {class: `tone ${node.Fails ? 'failing' : 'proved'}`}, text)),
    node.Children?.map(treeNode));
}

function treeTab(fn, panel) {
  if (!fn.Tree) return show(panel, missing(fn, 'tree'));
  show(panel, caption(`${fn.Tree.Caption}. [Brackets] add to the path condition, and {braces} to the store.`),
    scrolling('Execution tree', html('div', {class: 'tree'}, treeNode(fn.Tree.Root))));
}

function invariantsTab(fn, panel) {
  if (!fn.Invariants) return show(panel, missing(fn, 'invariants'));
  const {Places: places, Enough: enough} = fn.Invariants;
  const found = enough ? 'These hold of the loops, recursion and objects that it uses.' : 'These were inferred, but are not enough for a proof.';
  show(panel, caption(places.length ? found : enough ? 'It needs none.' : 'None were inferred.'), scrolling('Invariants', places.map(place =>
    html('div', {class: 'card facts'}, html('span', {class: 'faint'}, `${shortPlace(place.At)}\u2003`), html('code', {}, lineAt(place.At)?.trim()),
      place.Facts?.map(fact => html('pre', {}, fact))))));
}

const tabs = [['Source', sourceTab], ['Control flow', flowTab], ['Execution tree', treeTab], ['Invariants', invariantsTab]];

function findingCard(finding) {
  return html('div', {class: `card ${finding.Verdict}`}, html('b', {}, finding.Condition ?? finding.Message), terms([
    ['input', finding.Call && [html('pre', {}, finding.Call), html('span', {class: 'faint'}, finding.Status)]],
    ['via', html('code', {}, finding.Via.map(step => `${step.Function} (${shortPlace(step.At)})`).join(' > '))],
    ['note', finding.Note],
    ['suppressed', finding.Suppressed && (finding.Justification ?? 'by the baseline')],
  ]));
}

function findingChoices(findings) {
  return findings.length > 1 && html('div', {class: 'choices', role: 'group', 'aria-label': 'Findings'}, findings.map((finding, i) =>
    html('button', {type: 'button', id: `finding${i}`, class: finding.Verdict, 'aria-pressed': i === current.finding, click: () => drawDetail({finding: i})},
      `${signs[finding.Verdict]} ${shortPlace(finding.At)}`)));
}

function verdictCard(fn) {
  if (fn.Reason) return html('div', {class: 'card unknown'}, fn.Reason, terms([['hint', fn.Advice]]));
  if (fn.Verdict !== 'proved' && !fn.Assumes) return undefined;
  const claim = fn.Verdict === 'proved' ? 'No input of any size makes it fail' : 'It fails in no other way';
  return html('div', {class: 'card proved'}, claim, fn.Assumes ? [', assuming that', html('ul', {}, fn.Assumes.map(text => html('li', {}, text)))] : '.');
}

function problemsCard() {
  return (data.Incomplete || data.Problems) && html('details', {class: 'card unknown'},
    html('summary', {}, data.Incomplete ? 'This run is incomplete' : 'Messages from loading'), html('pre', {}, data.Problems?.join('\n') ?? 'It was stopped.'));
}

function drawDetail(changes) {
  const {fn, tab, finding} = Object.assign(current, changes, {step: undefined}), focused = document.activeElement.id;
  if (!fn) return show(byId('detail'), problemsCard(), caption('No functions were checked.'));
  const panel = html('div', {role: 'tabpanel', 'aria-labelledby': `tab${tab}`});
  show(byId('detail'), problemsCard(),
    html('div', {class: 'title'}, html('span', {class: `badge ${fn.Verdict}`}, fn.Verdict), html('h2', {}, fn.Name), html('span', {class: 'faint'}, placeName(fn.At))),
    fn.Findings && [findingChoices(fn.Findings), findingCard(fn.Findings[finding])], verdictCard(fn),
    html('div', {role: 'tablist'}, tabs.map(([name], i) =>
      html('button', {type: 'button', role: 'tab', id: `tab${i}`, 'aria-selected': i === tab, title: `Key ${i + 1}`, click: () => drawDetail({tab: i})}, name))),
    panel);
  tabs[tab][1](fn, panel);
  if (focused) byId(focused)?.focus({preventScroll: true});
}
