
const flowSize = {character: 7.3, line: 17, padding: 8, across: 22, down: 36, mostLines: 8, mostCharacters: 40};

// blockRows gives a number and a text for each row of a block's box.
function blockRows(block) {
  const rows = (block.Lines ?? []).map(at => {
    const text = [...(lineAt(at)?.trim().replace(/\s+/g, ' ') ?? shortPlace(at))];
    return [lineAt(at) === undefined ? '' : `${at[1]} `, text.length > flowSize.mostCharacters ? `${text.slice(0, flowSize.mostCharacters).join('')}…` : text.join('')];
  });
  if (rows.length > flowSize.mostLines) rows.splice(flowSize.mostLines - 3, rows.length - flowSize.mostLines + 1, ['⋮', '']);
  return rows;
}

// layOut puts the blocks in layers. An edge has a point in each layer that it crosses, so that it passes no box.
function layOut(blocks) {
  const nodes = blocks.map(block => {
    const rows = blockRows(block), end = rows.at(-1)?.[1].startsWith(block.End) ? undefined : block.End;
    const widest = Math.max(end?.length ?? 1, ...rows.map(row => row.join('').length));
    const height = Math.max(rows.length + (end ? 1 : 0), 1) * flowSize.line + flowSize.padding;
    return {block, rows, end, rank: 0, above: [], below: [], width: widest * flowSize.character + 2 * flowSize.padding, height};
  });
  const edges = blocks.flatMap((block, from) => [
    ...(block.Next ?? []).map(to => ({from, to})),
    ...(block.Handler ? [{from, to: block.Handler, handler: true}] : []),
  ]);
  for (const {from, to} of edges) {
    if (to > from) nodes[to].rank = Math.max(nodes[to].rank, nodes[from].rank + 1);
  }
  const layers = [];
  const place = node => ((layers[node.rank] ??= []).push(node), node);
  nodes.forEach(place);
  for (const edge of edges) {
    const from = nodes[edge.from], to = nodes[edge.to];
    // One that goes up leaves below its block and arrives above the other, and so crosses their layers too.
    edge.back = to.rank <= from.rank;
    const [first, last] = edge.back ? [to.rank, from.rank] : [from.rank + 1, to.rank - 1];
    edge.points = Array.from({length: last - first + 1}, (_, i) => place({rank: first + i, width: 0, height: 0, above: [], below: []}));
    const chain = edge.back ? edge.points : [from, ...edge.points, to];
    chain.slice(1).forEach((node, i) => (node.above.push(chain[i]), chain[i].below.push(node)));
    if (edge.back) edge.points[0].beside = to;
  }
  const mean = (others, otherwise) => others.length ? others.reduce((sum, other) => sum + other.x, 0) / others.length : otherwise;
  for (const layer of layers) {
    for (const node of layer) node.x = node.beside ? node.beside.x - 1 : mean(node.above, 0);
    spread(layer.sort((a, b) => a.x - b.x));
  }
  let y = flowSize.down / 2;
  for (const layer of layers) {
    const height = Math.max(...layer.map(node => node.height));
    for (const node of layer) Object.assign(node, {top: y, bottom: y + height});
    y += height + flowSize.down;
  }
  return {nodes, edges, all: layers.flat(), height: y};
}

// spread moves the nodes of a layer apart, each run of touching ones as little as it can.
function spread(layer) {
  const runs = [];
  for (const node of layer) {
    let run = {nodes: [node], width: node.width + flowSize.across, left: node.x - (node.width + flowSize.across) / 2};
    while (runs.length && runs.at(-1).left + runs.at(-1).width > run.left) {
      const before = runs.pop(), nodes = [...before.nodes, ...run.nodes];
      run = {nodes, width: before.width + run.width, left: (before.left * before.nodes.length + (run.left - before.width) * run.nodes.length) / nodes.length};
    }
    runs.push(run);
  }
  for (let {nodes, left} of runs) {
    for (const node of nodes) {
      node.x = left + (node.width + flowSize.across) / 2;
      left += node.width + flowSize.across;
    }
  }
}

// drawEdge names no side of a condition, since compilers turn negations into swapped edges.
function drawEdge(edge, nodes) {
  const from = nodes[edge.from], to = nodes[edge.to], bend = flowSize.down / 2;
  const points = edge.back ? edge.points.toReversed() : edge.points;
  const port = (node, towards) => node.x + clamp((towards.x - node.x) / 3, -node.width / 3, node.width / 3);
  const start = port(from, points[0] ?? to), end = port(to, points.at(-1) ?? from);
  let x = start, y = from.bottom, heading = 1, path = `M${x},${from.top + from.height} V${y}`;
  const curve = (toX, toY, arriving) => {
    path += ` C${x},${y + heading * bend} ${toX},${toY - arriving * bend} ${toX},${toY}`;
    [x, y, heading] = [toX, toY, arriving];
  };
  for (const point of points) {
    curve(point.x, edge.back ? point.bottom : point.top, edge.back ? -1 : 1);
    path += ` V${y = edge.back ? point.top : point.bottom}`;
  }
  curve(end, to.top - 1, 1);
  return svg('path', {d: path, class: `edge ${edge.back ? 'back' : ''} ${edge.handler ? 'handler' : ''}`});
}

function drawBlock(node, unproved) {
  const left = node.x - node.width / 2, sites = unproved.filter(site => node.block.Lines?.some(at => at[0] === site.At[0] && at[1] === site.At[1]));
  const text = (i, attributes, ...parts) => svg('text', {x: left + flowSize.padding, y: node.top + (i + 1) * flowSize.line, ...attributes}, parts);
  return svg('g', {},
    svg('rect', {class: worst(sites) ?? '', x: left, y: node.top, width: node.width, height: node.height, rx: 5}),
    node.rows.map(([number, code], i) => text(i, {}, svg('tspan', {class: 'number'}, number), svg('tspan', {class: 'code'}, code))),
    node.end && text(node.rows.length, {class: node.end}, node.end));
}

function flowView(fn) {
  const {nodes, edges, all, height} = layOut(fn.Flow), unproved = (fn.Sites ?? []).filter(site => site.Status !== 'proved');
  const left = all.reduce((x, node) => Math.min(x, node.x - node.width / 2), 0) - flowSize.down;
  const width = all.reduce((x, node) => Math.max(x, node.x + node.width / 2), 0) + flowSize.down - left;
  return svg('svg', {width, height, viewBox: `${left} 0 ${width} ${height}`, 'aria-label': `Control flow of ${fn.Short}`},
    svg('marker', {id: 'arrow', viewBox: '0 0 8 8', refX: 7, refY: 4, markerWidth: 6, markerHeight: 6, orient: 'auto'}, svg('path', {d: 'M0,0 L8,4 L0,8 z'})),
    edges.map(edge => drawEdge(edge, nodes)), nodes.map(node => drawBlock(node, unproved)));
}
