/* exported byId, patch, touch */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new TypeError(`#${id} is no ${type.name}`);
  return element;
}

const svgSpace = "http://www.w3.org/2000/svg";

/** The node that each element shows. @type {WeakMap<Element, ViewNode>} */
const shown = new WeakMap();

/** The elements that the user has typed in, and those around them. @type {WeakSet<Element>} */
const touched = new WeakSet();

/**
 * Makes the next patch look at an element, even if its node is the same.
 * @param {Element | null} element
 */
function touch(element) {
  for (; element; element = element.parentElement) touched.add(element);
}

/**
 * Makes an element's children show some nodes. It changes only what differs, which is quick and keeps the focus.
 * @param {Element} parent
 * @param {ViewNode[]} nodes
 */
function patch(parent, nodes) {
  let next = parent.firstElementChild;
  for (const node of nodes) {
    let element = next;
    next = element?.nextElementSibling ?? null;
    if (element?.localName !== node.tag) {
      const made = document.createElementNS(node.tag === "svg" ? svgSpace : parent.namespaceURI, node.tag);
      if (element) element.replaceWith(made);
      else parent.append(made);
      element = made;
    }
    update(element, node);
  }
  while (parent.childElementCount > nodes.length) parent.lastElementChild?.remove();
}

/**
 * @param {Element} element
 * @param {ViewNode} node
 */
function update(element, node) {
  const before = shown.get(element);
  if (!touched.delete(element) && before === node) return;
  shown.set(element, node);
  const attributes = node.attributes ?? [];
  let old = before?.attributes ?? [];
  if (old.some((name, k) => k % 2 === 0 && name !== attributes[k])) {
    for (const name of element.getAttributeNames()) if (!attributes.some((kept, k) => k % 2 === 0 && kept === name)) element.removeAttribute(name);
    old = [];
  }
  for (let k = 0; k < attributes.length; k += 2) {
    const name = attributes[k], value = attributes[k + 1];
    if (value === old[k + 1]) continue;
    if (name === "style" && element instanceof HTMLElement) {
      element.style.cssText = value; // the page's policy forbids the attribute
    } else {
      element.setAttribute(name, value);
    }
  }
  if (node.children) {
    if (before?.text) element.textContent = "";
    patch(element, node.children);
  } else if (before?.children || element.textContent !== (node.text ?? "")) { // the user may have typed it already
    element.textContent = node.text ?? "";
    if (element === document.activeElement && element.matches("td")) getSelection()?.selectAllChildren(element); // typing then replaces it
  }
}
