// Sorts, filters and pages every table that sortable_open began. Only one page of rows is in the
// document at a time, which keeps a long table quick.
'use strict';
document.documentElement.className = 'scripted';
// The value of a cell such as "-0.25", "=3" or "~1:02.5"; NaN if it holds no number.
function numberIn(text) {
  const size = text.replace(/^[~+=-]/, '').split(':')
    .reduce((sum, part) => sum * 60 + parseFloat(part), 0);
  return text[0] === '-' ? -size : size;
}
// Adds the controls' behaviour to one table.
function enliven(listing) {
  const PAGE = 200, find = selector => listing.querySelector(selector);
  const body = find('tbody'), search = find('input'), choice = find('select');
  const heads = [...listing.querySelectorAll('th')];
  const kinds = [...choice.options].map(option => option.value);
  const rows = [...body.rows].map((node, place) => ({node, place}));
  let limit = PAGE;
  const textOf = row => row.text = row.text ||
    [...row.node.children].map(cell => cell.textContent).join(' ').toLowerCase();
  // Shows the first rows that pass the search and the choice of kind.
  function show(most) {
    const words = search.value.toLowerCase().split(' ').filter(Boolean);
    const kept = rows.filter(row =>
      (!choice.value || row.node.dataset.kind === choice.value) &&
      words.every(word => textOf(row).includes(word)));
    const shown = kept.slice(0, most);
    body.textContent = '';
    for (const {node} of shown) {
      heads.forEach((head, i) => node.children[i].dataset.label = head.textContent);
      body.append(node);
    }
    find('output').textContent = kept.length + ' of ' + rows.length + ' rows' +
      (shown.length < kept.length ? '; the first ' + shown.length + ' are shown' : '');
    find('.more').hidden = shown.length === kept.length;
  }
  // A second click reverses the order. Cells with no number go last, and ties keep their order.
  function sortBy(head, column) {
    const sign = head.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
    for (const other of heads) other.removeAttribute('aria-sort');
    head.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
    for (const row of rows) {
      const text = row.node.children[column].textContent;
      row.key = head.className === 'n' ? numberIn(text) :
        head.className === 'verdict' ? kinds.indexOf(text) : text.toLowerCase();
    }
    rows.sort((a, b) => Number.isNaN(a.key) - Number.isNaN(b.key) ||
      sign * ((a.key > b.key) - (a.key < b.key)) || a.place - b.place);
    show(limit = PAGE);
  }
  heads.forEach((head, column) => {
    const button = document.createElement('button');
    button.append(...head.childNodes);
    head.append(button);
    head.addEventListener('click', () => sortBy(head, column));
  });
  search.oninput = choice.oninput = choice.onchange = () => show(limit = PAGE);
  find('.more button').onclick = () => show(limit += 5 * PAGE);
  find('.more button + button').onclick = () => show(limit = Infinity);
  addEventListener('beforeprint', () => show(Infinity));
  addEventListener('afterprint', () => show(limit));
  show(limit);
  find('.controls').hidden = false;
  listing.classList.add('ready');
}
addEventListener('DOMContentLoaded', () =>
  document.querySelectorAll('.listing').forEach(enliven));
