import type { RequestListener, Server } from 'node:http';
import type { Socket } from 'node:net';

/** The limit on open connections. Each connection takes memory, even before its request has ended. */
export const CONNECTIONS = 1000;
/** The limit on unanswered requests on one connection. No real sender of hooks has more than one. */
const PIPELINED = 8;

const proven = new WeakSet<Socket>();

/** Marks a connection whose sender has authenticated. At the limit, other connections are closed before this one. */
export function favour(socket: Socket): void {
  proven.add(socket);
}

/**
 * Serves requests with a limit on connections. At the limit, the connection that has gone longest without a request is
 * closed. Refusing new connections instead would shut out real hooks.
 */
export function serveBounded(server: Server, listener: RequestListener): void {
  const unanswered = new Map<Socket, { count: number }>();
  server.on('connection', (socket) => {
    if (unanswered.size >= CONNECTIONS) {
      const sockets = [...unanswered.keys()];
      const victim = sockets.find((one) => !proven.has(one)) ?? (sockets[0] as Socket);
      unanswered.delete(victim.destroy());
    }
    unanswered.set(socket, { count: 0 });
    socket.on('close', () => unanswered.delete(socket));
  });
  server.on('request', (request, response) => {
    const { socket } = request;
    const open = unanswered.get(socket);
    unanswered.delete(socket);
    if (!open || ++open.count > PIPELINED) return void socket.destroy();
    unanswered.set(socket, open);
    response.on('close', () => open.count--);
    listener(request, response);
  });
}
