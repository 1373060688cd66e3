/**
 * Makes `shown` equal to `fresh`, and reuses its nodes where it can. An element with an id is reused wherever it moves
 * to. The library morphdom can't do this job: it loses its place in a list when rows move into a <details> before them.
 */
export function morph(shown: Element, fresh: Element): void {
  const byId = new Map([...shown.querySelectorAll('[id]')].map((element) => [element.id, element]));

  const withSameId = ({ id, nodeName }: Element): Node | undefined => {
    const old = byId.get(id);
    byId.delete(id);
    return old?.nodeName === nodeName ? old : undefined;
  };

  const renew = (old: Node, model: Node): void => {
    if (!(old instanceof Element && model instanceof Element)) {
      if (old.nodeValue !== model.nodeValue) old.nodeValue = model.nodeValue;
      return;
    }
    copyAttributes(old, model);
    const spare = [...old.childNodes].filter((node) => !hasId(node));
    const take = (fits: (node: Node) => boolean): Node | undefined => {
      const at = spare.findIndex(fits);
      return at < 0 ? undefined : spare.splice(at, 1)[0];
    };
    const wanted = [...model.childNodes];
    // Match unchanged elements first, so that the focus on one cluster's command doesn't move to another cluster's
    // command.
    const kept = wanted.map(
      (child) => child instanceof Element && (child.id ? withSameId(child) : take((node) => node.isEqualNode(child))),
    );
    const pairs = wanted.map((child, at): [Node, Node] => {
      const reused = kept[at] || (!hasId(child) && take(({ nodeName }) => nodeName === child.nodeName));
      return [reused || document.importNode(child), child];
    });
    // Put all the children in place before recursing, because renewing a child may move an element from elsewhere.
    arrange(old, new Set(pairs.map(([node]) => node)));
    for (const pair of pairs) renew(...pair);
  };

  renew(shown, fresh);
}

function hasId(node: Node): boolean {
  return node instanceof Element && node.id !== '';
}

function copyAttributes(old: Element, model: Element): void {
  for (const name of old.getAttributeNames()) if (!model.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of model.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
}

/** Gives `parent` exactly these children, in order. A child that is already in its place is not touched. */
function arrange(parent: Element, children: Set<Node>): void {
  for (const child of [...parent.childNodes]) if (!children.has(child)) child.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}
