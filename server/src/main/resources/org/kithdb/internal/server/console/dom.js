/** Makes an element. Children that are strings become text, so data is never parsed as HTML. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const muted = (...children) => element('span', {className: 'muted'}, ...children);

export const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** Fills `nav` with a button for each of `{name, pane, onShow}`, and shows the one at `first`. */
export function tabs(nav, choices, first = 0) {
  const buttons = choices.map(({name}, i) => element('button', {name, onclick: () => show(i)}, name));
  function show(chosen) {
    choices.forEach(({pane}, i) => {
      pane.hidden = i !== chosen;
      buttons[i].ariaPressed = i === chosen;
    });
    choices[chosen].onShow?.();
  }
  nav.replaceChildren(...buttons);
  show(first);
}
