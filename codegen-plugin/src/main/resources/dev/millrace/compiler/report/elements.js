const all = (selector, root = document) => [...root.querySelectorAll(selector)];

/** A string among the children becomes a text node, so nothing is ever read as HTML. */
function element(name, classes, ...children) {
  const made = document.createElement(name);
  made.className = classes;
  made.append(...children);
  return made;
}

/** The address within the page of a box, or of one of its columns. */
function addressOf(id, column) {
  return "#" + new URLSearchParams(column === undefined ? { box: id } : { box: id, column });
}

function linkTo(id, column, ...children) {
  return Object.assign(element("a", "", ...children), { href: addressOf(id, column) });
}

const TOKENS = {
  yaml: /(?<remark>(?<=^|\s)#.*)|(?<quoted>"[^"\n]*"|'[^'\n]*'|\$\{[^}\n]*})|(?<key>[^\s{}[\],:]+(?=:(\s|$)))/gm,
  java: /(?<remark>\/\*[^]*?\*\/)|(?<quoted>"""[^]*?"""|"(\\.|[^"\\\n])*")|(?<key>\b(public|private|static|final|record|class|return|new|switch|case|default)\b)/g,
};

function colour(code) {
  const text = code.textContent;
  let done = 0;
  code.replaceChildren();
  code.style.setProperty("--hanging", text.match(/^[ -]*/)[0].length + 2 + "ch");
  for (const token of text.matchAll(TOKENS[code.parentElement.classList[0]])) {
    const kind = Object.keys(token.groups).find((name) => token.groups[name]);
    code.append(text.slice(done, token.index), element("span", kind, token[0]));
    done = token.index + token[0].length;
  }
  code.append(text.slice(done));
}
