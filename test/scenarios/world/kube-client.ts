import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';

/** The tests' own client, so that they don't judge the product's client by itself. */
export function kubeClient({ url, ca, token }) {
  const transport = url.startsWith('https:') ? https : http;

  async function send(method, path, headers, payload = '') {
    const all = { ...headers, 'content-length': Buffer.byteLength(payload) };
    if (token) all.authorization = `Bearer ${token}`;
    const response = await new Promise((resolve, reject) => {
      transport
        .request(url + path, { method, headers: all, ca }, resolve)
        .on('error', reject)
        .end(payload);
    });
    return { status: response.statusCode, type: response.headers['content-type'], text: await text(response) };
  }

  async function request(method, path, body, contentType = 'application/json') {
    const answer = await send(method, path, { 'content-type': contentType }, JSON.stringify(body));
    return { status: answer.status, body: answer.type?.includes('json') ? JSON.parse(answer.text) : answer.text };
  }

  async function succeed(method, path, ...rest) {
    const { status, body } = await request(method, path, ...rest);
    if (status >= 300) throw new Error(`${method} ${path} gave ${status}: ${body.message ?? body}`);
    return body;
  }

  return {
    send,
    request,
    get: (path) => succeed('GET', path),
    list: async (path) => (await succeed('GET', path)).items,
    create: (path, body) => succeed('POST', path, body),
    patch: (path, body) => succeed('PATCH', path, body, 'application/merge-patch+json'),
    remove: (path) => succeed('DELETE', path),
  };
}
