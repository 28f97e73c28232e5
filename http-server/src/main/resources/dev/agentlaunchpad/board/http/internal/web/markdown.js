// Markdown, which the server has parsed into strings and [tag, attributes, children].

import { h } from "./dom.js";

export function markdown(tree, reword = (text) => text) {
  const element = (node) =>
    typeof node === "string" ? reword(node) : h(node[0], node[1], node[2].map(element));
  return tree && h("div.prose.markdown", { dir: "auto" }, tree.map(element));
}
