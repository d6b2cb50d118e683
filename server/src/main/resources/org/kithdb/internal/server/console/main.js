import * as api from './api.js';
import {fill} from './dom.js';
import {loginPage} from './login-page.js';
import {Notice} from './notice.js';
import {showShell} from './shell.js';
import {applyTheme} from './theme.js';

applyTheme();
const notice = new Notice();
document.body.append(notice.element);
notice.load(async () => {
  const session = await api.session();
  if (session) showShell(session);
  else fill(document.body, loginPage());
});
