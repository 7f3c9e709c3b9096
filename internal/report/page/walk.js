
// stopsOf ends with the failure, which may be in a library that the walk has stepped over.
function stopsOf(finding) {
  if (!finding.Walk) return finding.Via;
  const last = finding.Walk.at(-1);
  if (last.At[0] === finding.At[0] && last.At[1] === finding.At[1]) return finding.Walk;
  return [...finding.Walk, {...finding.Via.at(-1), Depth: last.Depth + 1, Number: last.Number + 1}];
}

// changedAt tells the variables that differ from the previous stop of the same call.
function changedAt(stops, index) {
  const stop = stops[index], previous = stops.slice(0, index).findLast(other => other.Depth <= stop.Depth);
  const before = new Map(previous?.Variables);
  return (name, value) => previous?.Depth === stop.Depth && previous.Function === stop.Function && before.get(name) !== value;
}

// walkView steps through a finding, and marks the line of each stop in the source.
function walkView(finding, stops, source) {
  const last = stops.length - 1, where = html('div', {role: 'status'}), values = html('table', {'aria-label': 'Variables'});
  const slider = html('input', {type: 'range', min: 0, max: last, 'aria-label': 'Step', input: () => go(slider.valueAsNumber)});
  const button = (label, title, by) => html('button', {type: 'button', title, 'aria-label': title, click: () => go(index + by)}, label);
  let index = last, line;

  function go(to) {
    slider.value = index = clamp(to, 0, last);
    const stop = stops[index], skipped = stop.Number - 1 - (stops[index - 1]?.Number ?? 0), changed = changedAt(stops, index);
    show(where,
      html('p', {}, html('b', {}, `${finding.Walk ? 'Step' : 'Call'} ${stop.Number} of ${stops[last].Number}`), skipped > 0 && `, after ${skipped} that are left out`),
      html('p', {}, html('code', {}, stop.Function), ' ', html('span', {class: 'faint'}, shortPlace(stop.At))),
      html('p', {class: index === last ? 'tone bug' : 'faint'}, index === last ? `${signs.bug} ${finding.Message}` : finding.Walk && 'Before this line runs:'));
    show(values, (stop.Variables ?? []).map(([name, value]) =>
      html('tr', {class: changed(name, value) ? 'changed' : ''}, html('th', {scope: 'row'}, name), html('td', {}, value))));
    line?.classList.remove('here', 'last');
    line = source.lineOf(stop.At);
    line?.classList.add('here', ...(index === last ? ['last'] : []));
    reveal(source.node, line);
  }

  const node = html('aside', {class: 'walk', 'aria-label': 'Path'},
    html('div', {class: 'controls'}, button('←', 'Previous step (p)', -1), slider, button('→', 'Next step (n)', 1)), where, values,
    !finding.Walk && html('p', {class: 'faint'}, 'The page has only the calls on this path, without values.'));
  return {node, step: by => go(index + by)};
}

// reveal scrolls one box, and leaves the page where it is.
function reveal(box, node) {
  if (!node) return;
  const outer = box.getBoundingClientRect(), inner = node.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top - outer.height / 2;
}
