/** @param {string} selector */
export const $ = (selector) => document.querySelector(selector);

/** Strings become text, never markup. @param {string} tag @param {object} properties @param {...(Node | string)} children */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}
