import { morph } from './morph.ts';

/** Makes the page show `next`, and leaves the reader where they were: focus, selection, open folds and typed text. */
export function update(next: Document): void {
  const focused = document.activeElement;
  const selection = document.getSelection();
  const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0, isCollapsed } = selection ?? {};
  const fields = [...document.querySelectorAll<HTMLInputElement | HTMLSelectElement>('input, select')];
  const entered = new Map(fields.map((field) => [field, field.value]));

  // Keep each <details> open or closed as the reader left it, unless the server has changed its default.
  for (const fold of document.querySelectorAll('details')) {
    const fresh = next.getElementById(fold.id);
    if (fresh && fresh.dataset.open === fold.dataset.open) fresh.toggleAttribute('open', fold.open);
  }
  morph(document.getElementById('content') as HTMLElement, next.getElementById('content') as HTMLElement);
  for (const [field, value] of entered) if (field.value !== value) field.value = value;

  // A row that moves keeps its nodes, but the browser takes the focus and the selection from them.
  if (focused instanceof HTMLElement && focused.isConnected && focused !== document.activeElement) {
    reveal(focused);
    focused.focus({ preventScroll: true });
  }
  const lost = selection?.anchorNode !== anchorNode || selection?.focusNode !== focusNode;
  if (!isCollapsed && lost && holds(anchorNode, anchorOffset) && holds(focusNode, focusOffset)) {
    reveal(anchorNode.parentElement);
    selection?.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
  }
}

function holds(node: Node | null | undefined, offset: number): node is Node {
  return node?.isConnected === true && offset <= (node.nodeValue ?? node.childNodes).length;
}

function reveal(element: Element | null): void {
  for (let inner = element; inner; inner = inner.parentElement)
    if (inner.parentElement instanceof HTMLDetailsElement && inner.tagName !== 'SUMMARY')
      inner.parentElement.open = true;
}
