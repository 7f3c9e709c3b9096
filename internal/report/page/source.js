
const severity = ['failing', 'open', 'proved'];
const worst = sites => severity.find(status => sites.some(site => site.Status === status));

// A file shows this many lines around each place of interest, and unfolds this many at a time.
const context = 2, unfolding = 200;

// extent guesses the lines of a function, with its comment, from their indentation. It only decides what starts folded.
function extent(lines, line) {
  const indent = n => lines[n - 1].search(/\S/);
  let first = line, last = line;
  while (first > 1 && /^\s*(\/\/|#)/.test(lines[first - 2])) first--;
  for (let n = line + 1; n <= lines.length && n < line + unfolding; n++) {
    if (indent(n) < 0) continue;
    if (indent(n) <= indent(line) && !/^\s*([{})]|\w+:$)/.test(lines[n - 1])) break;
    last = n;
  }
  return [first, last];
}

function marked(text, sites) {
  const parts = [];
  let done = 0;
  for (const [column, here] of Map.groupBy(sites, site => clamp(site.At[2], 0, text.length))) {
    if (column < done) continue;
    const token = /^([\p{L}\p{N}_]+|.)/u.exec(text.slice(column))?.[0] ?? ' ';
    const title = here.map(site => `${site.Kind}: ${site.Status}`).join('\n');
    parts.push(text.slice(done, column), html('mark', {class: worst(here), title}, token));
    done = column + token.length;
  }
  return [parts, text.slice(done)];
}

function tags(sites) {
  return severity.map(status => {
    const those = sites.filter(site => site.Status === status), kinds = [...new Set(those.map(site => site.Kind))].join(', ');
    const text = status === 'proved' ? those.length : `${status}: ${kinds}`;
    return those.length > 0 && html('span', {class: status, title: `${status}: ${kinds}`}, `${signs[status]} ${text}`);
  });
}

// sourceView shows a function, its sites and some further places. Its lineOf finds the element of one of those.
function sourceView(fn, places) {
  const sites = fn.Sites ?? [], rows = new Map();
  const sitesAt = Map.groupBy(sites, site => site.At.slice(0, 2).join());

  function row(file, line) {
    const here = sitesAt.get([file, line].join()) ?? [], text = lineAt([file, line]);
    const node = html('div', {class: `line ${worst(here) ?? ''}`},
      html('span', {class: 'number'}, String(data.Files[file].Binary ? line - 1 : line)),
      text === undefined ? html('span', {class: 'code faint'}, 'no source') : html('span', {class: 'code'}, ...marked(text, here)),
      html('span', {class: 'tags'}, tags(here)));
    rows.set([file, line].join(), node);
    return node;
  }

  const run = (file, first, last) => Array.from({length: last - first + 1}, (_, i) => row(file, first + i));

  // The fold at the top of a file opens upwards, from the code that is shown.
  function fold(file, first, last, top) {
    if (last - first < 3) return run(file, first, last);
    const button = html('button', {class: 'fold', type: 'button', click() {
      const cut = top ? Math.max(first, last - unfolding) : Math.min(last, first + unfolding);
      const opened = top ? [fold(file, first, cut - 1, top), run(file, cut, last)] : [run(file, first, cut), fold(file, cut + 1, last)];
      const scroller = button.closest('.scroll');
      button.replaceWith(...opened.flat());
      scroller.focus({preventScroll: true});
    }}, `⋯ ${last - first + 1} lines`);
    return [button];
  }

  function section(file, at) {
    const lines = data.Files[file].Lines, wanted = new Set(lines ? [] : at.map(place => place[1]));
    const want = (first, last) => {
      for (let n = Math.max(first, 1); n <= Math.min(last, lines?.length ?? 0); n++) wanted.add(n);
    };
    for (const [, line] of at.filter(place => place !== fn.At)) want(line - context, line + context);
    if (file === fn.At[0] && lineAt(fn.At) !== undefined) want(...extent(lines, fn.At[1]));
    const body = [];
    let done = 0;
    for (const line of [...wanted].sort((a, b) => a - b)) {
      body.push(lines ? fold(file, done + 1, line - 1, done === 0) : [], row(file, line));
      done = line;
    }
    return html('section', {class: 'file'}, html('h3', {}, data.Files[file].Name), body, lines && fold(file, done + 1, lines.length));
  }

  const byFile = Map.groupBy([fn.At, ...places, ...sites.map(site => site.At)].filter(at => at[1] > 0), at => at[0]);
  return {
    node: html('div', {class: 'scroll', tabindex: 0, 'aria-label': 'Source'}, [...byFile].map(([file, at]) => section(file, at))),
    lineOf: at => rows.get(at.slice(0, 2).join()),
  };
}
