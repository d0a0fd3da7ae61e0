/** `Rows` and the card grids mark themselves; every table counts. */
const ROW = '[data-rows] > li, tbody > tr';
const CONTROL = 'a[href], button:enabled';
const SEARCH = 'input[type=search]';
const TAKES_KEYS =
  'input:not([type=checkbox]), textarea, select, video, [role=menu], [role=listbox]';

const STEPS = new Map([
  ['j', 1],
  ['k', -1],
  ['ArrowDown', 1],
  ['ArrowUp', -1],
]);

/**
 * Moves the focus from row to row of the page or the dialog in front, or to its search field. Enter
 * then needs no code, since the focus is on the link or button that opens the row.
 */
export function onListKey(event: KeyboardEvent): void {
  const { key, target } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.isComposing || !(target instanceof Element)) return;
  const step = STEPS.get(key);
  if (!step && key !== '/') return;
  const leavesSearch = key === 'ArrowDown' && target.matches(SEARCH);
  if (target.closest(TAKES_KEYS) && !leavesSearch) return;
  // Outside a row, the arrows go on scrolling the page.
  if (key.startsWith('Arrow') && !leavesSearch && !target.closest(ROW)) return;
  const scope = target.closest('[role=dialog]') ?? document.querySelector('main');
  if (!scope) return;
  const next = step ? nextRow(scope, target, step) : scope.querySelector<HTMLElement>(SEARCH);
  if (!next) return;
  event.preventDefault();
  next.focus();
}

function nextRow(scope: Element, from: Element, step: number): HTMLElement | undefined {
  const here = from.closest(ROW);
  const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const ahead = [...scope.querySelectorAll(ROW)]
    .filter((row) => row !== here)
    .flatMap(
      (row) =>
        row.querySelector<HTMLElement>('[data-opens]') ??
        row.querySelector<HTMLElement>(CONTROL) ??
        [],
    )
    .filter((control) => control.checkVisibility() && from.compareDocumentPosition(control) & side);
  return ahead.at(step > 0 ? 0 : -1);
}
