import { createRootRoute, createRoute, createRouter } from '@tanstack/react-router';
import { queryString } from './api/request.ts';
import { Loading } from './components/states.tsx';
import { PAGES } from './pages.ts';
import { Crashed, NotFound } from './shell/dead-ends.tsx';
import { Shell } from './shell/shell.tsx';

const root = createRootRoute({ component: Shell, notFoundComponent: NotFound });

export const router = createRouter({
  routeTree: root.addChildren(
    PAGES.map(({ path, component }) => createRoute({ getParentRoute: () => root, path, component })),
  ),
  basepath: new URL(document.baseURI).pathname,
  // Plain text in the address: the default would turn the node name 0012 into a number.
  parseSearch: (search) => Object.fromEntries(new URLSearchParams(search)),
  stringifySearch: queryString,
  defaultPreload: 'intent',
  defaultErrorComponent: Crashed,
  defaultPendingComponent: Loading,
});
