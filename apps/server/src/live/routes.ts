import type { Routes } from '../http/routes.ts';

export const liveRoutes: Routes = (api, { live, sockets }) => {
  api.get(
    '/live',
    {
      websocket: true,
      config: { role: 'viewer' },
      schema: { summary: 'A websocket that tells what has changed' },
    },
    (socket, { actor }) => {
      sockets.hold(socket, actor);
      live.add(socket);
      socket.on('message', () => socket.close(1008, 'This socket only sends'));
    },
  );
};
