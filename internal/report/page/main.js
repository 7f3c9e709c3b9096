
function switchTheme() {
  const {dataset} = document.documentElement;
  const dark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = dark ? 'light' : 'dark';
}

const pageRows = () => Math.floor(byId('list').clientHeight / rowHeight) - 1;

const everywhere = {
  '/': () => byId('search').select(), '?': () => byId('keys').togglePopover(), t: switchTheme,
  j: () => move(1), k: () => move(-1), n: () => current.step?.(1), p: () => current.step?.(-1),
  f: () => current.fn?.Findings && drawDetail({finding: (current.finding + 1) % current.fn.Findings.length}),
  ...Object.fromEntries(tabs.map((_, tab) => [tab + 1, () => drawDetail({tab})])),
};
const upAndDown = {ArrowDown: () => move(1), ArrowUp: () => move(-1), PageDown: () => move(pageRows()), PageUp: () => move(-pageRows())};
const inList = {...upAndDown, Home: () => move(-Infinity), End: () => move(Infinity)};
const inSearch = {...upAndDown, Enter: () => byId('list').focus()};
const onPath = {ArrowRight: everywhere.n, ArrowLeft: everywhere.p};

function keysAt(target) {
  if (target.id === 'search') return inSearch;
  return {...everywhere, ...(target.id === 'list' && inList), ...(current.step && target.type !== 'range' && onPath)};
}

document.addEventListener('keydown', event => {
  const action = keysAt(event.target)[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});

function followAddress() {
  const name = new URLSearchParams(`name=${location.hash.slice(1)}`).get('name'); // which takes any escapes, even broken ones
  select(ordered.find(fn => fn.Name === name) ?? current.fn ?? ordered[0]);
}

show(byId('summary'), data.Summary);
show(byId('version'), `cosym ${data.Version}`);
show(byId('filters'), verdicts.map(filterButton));
byId('theme').addEventListener('click', switchTheme);
byId('search').addEventListener('input', () => (applyFilters(), move(0)));
byId('list').addEventListener('scroll', drawRows);
addEventListener('resize', drawRows);
addEventListener('hashchange', followAddress);
applyFilters();
followAddress();
byId('list').focus({preventScroll: true});
