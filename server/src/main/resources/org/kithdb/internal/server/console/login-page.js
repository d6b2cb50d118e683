import * as api from './api.js';
import {element, field, form, submitButton} from './dom.js';
import {token} from './http.js';
import {Notice} from './notice.js';

export function loginPage() {
  const user = element('input', {
    name: 'user',
    required: true,
    autocomplete: 'username',
    autocapitalize: 'off',
    autofocus: true,
  });
  const password = element('input', {
    name: 'password',
    type: 'password',
    required: true,
    autocomplete: 'current-password',
  });
  const notice = new Notice();
  if (token.get()) notice.show('Your login has ended. Log in again.');
  token.clear();

  const logIn = () =>
    notice.attempt(async () => {
      await api.logIn(user.value.trim(), password.value);
      location.reload();
    });
  return element(
    'main',
    {id: 'login', className: 'card'},
    element('h1', {}, 'Kith'),
    form(logIn, field('User', user), field('Password', password), notice.element, submitButton('Log in')),
  );
}
