import {ActivityPage} from './activity-page.js';
import * as api from './api.js';
import {Captions} from './captions.js';
import {Catalog} from './catalog.js';
import {button, counted, element, fill, muted} from './dom.js';
import {ImportPage} from './import-page.js';
import {ProcedurePage} from './procedure-page.js';
import {QueryPage} from './query-page.js';
import {SchemaPage} from './schema-page.js';
import {themeMenu} from './theme.js';

/** Shows the header and the pages that a user's role allows. @param {Session} session */
export function showShell(session) {
  const catalog = new Catalog();
  const captions = new Captions(session);
  const query = new QueryPage(session, catalog, captions);
  /** @param {Statement} statement */
  const run = statement => {
    location.hash = 'query';
    query.run(statement);
  };

  /** @type {Map<string, Page>} */
  const pages = new Map();
  pages.set('Query', query);
  pages.set('Schema', new SchemaPage(catalog, run));
  pages.set('Procedures', new ProcedurePage(catalog, captions));
  if (session.role !== 'reader') pages.set('Import', new ImportPage(catalog, run));
  if (session.role === 'admin') pages.set('Activity', new ActivityPage());

  const totals = element('span', {id: 'totals', className: 'muted'});
  catalog.onSchema(({nodeCount, edgeCount}) =>
    fill(totals, `${counted(nodeCount, 'node')} · ${counted(edgeCount, 'edge')}`),
  );

  async function logOut() {
    query.forget();
    // The token is dropped here even if the server cannot be told.
    await api.logOut().catch(() => {});
    location.reload();
  }

  const nav = element('nav', {ariaLabel: 'Pages'});
  const account = element('span', {id: 'account'}, session.user ?? 'No login', ' ', muted(`(${session.role})`));
  fill(
    document.body,
    element(
      'header',
      {},
      element('h1', {}, 'Kith'),
      nav,
      totals,
      account,
      themeMenu(),
      session.user !== null && button('Log out', logOut),
    ),
    catalog.notice.element,
    element('main', {}, ...[...pages.values()].map(page => page.element)),
  );
  route(nav, pages);
}

/**
 * Shows the page that the address names. An address never holds a statement, so a link cannot run one.
 * @param {HTMLElement} nav
 * @param {Map<string, Page>} pages
 */
function route(nav, pages) {
  const routes = [...pages].map(([name, page]) => ({page, link: element('a', {href: `#${name.toLowerCase()}`}, name)}));
  /** @type {Page | undefined} */
  let shown;
  function show() {
    const chosen = routes.find(({link}) => link.hash === location.hash) ?? routes[0];
    for (const {page, link} of routes) {
      page.element.hidden = page !== chosen.page;
      link.ariaCurrent = page === chosen.page ? 'page' : null;
    }
    shown?.leave?.();
    shown = chosen.page;
    shown.enter?.();
  }
  fill(nav, ...routes.map(({link}) => link));
  addEventListener('hashchange', show);
  show();
}
