import {element, offer} from './dom.js';

const KEY = 'kith.theme';

/** Fires `change` for what is drawn on a canvas, which no style sheet reaches. */
export const theme = new EventTarget();

const announce = () => theme.dispatchEvent(new Event('change'));

matchMedia('(prefers-color-scheme: dark)').addEventListener('change', announce);

export function applyTheme() {
  document.documentElement.style.colorScheme = localStorage.getItem(KEY) ?? '';
  announce();
}

export function themeMenu() {
  const menu = element('select', {name: 'theme', ariaLabel: 'Theme'});
  menu.addEventListener('change', () => {
    localStorage.setItem(KEY, menu.value);
    applyTheme();
  });
  return offer(
    menu,
    [
      ['', 'System theme'],
      ['light', 'Light'],
      ['dark', 'Dark'],
    ],
    localStorage.getItem(KEY) ?? '',
  );
}
