import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { request as httpRequest, type ClientRequest } from 'node:http';
import { afterReady } from './lifecycle.ts';

const requireLoopback = (url: string) =>
  assert.equal(new URL(url).hostname, '127.0.0.1', 'tests talk to loopback only');

/** As much of Electron's ClientRequest as electron-updater uses. */
function request({ protocol, hostname, port, path, method, headers, redirect, session }: any) {
  afterReady('net.request');
  const outer = new EventEmitter();
  let inner: ClientRequest | undefined;

  async function send(url: string) {
    const { cancel } = await new Promise<any>((answer) => session.beforeRequest({ url }, answer));
    if (cancel) throw new Error('net::ERR_BLOCKED_BY_CLIENT');
    requireLoopback(url);
    inner = httpRequest(url, { method, headers }, (response) => {
      const { location } = response.headers;
      if (location === undefined) return void outer.emit('response', response);
      response.resume();
      const next = new URL(location, url).href;
      outer.emit('redirect', response.statusCode, method, next);
      if (redirect !== 'manual' && !isAborted) start(next);
    });
    inner.on('error', (error) => isAborted || outer.emit('error', error)).end();
  }
  let isAborted = false;
  const start = (url: string) => void send(url).catch((error) => outer.emit('error', error));

  return Object.assign(outer, {
    end: () => start(`${protocol}//${hostname}${port ? `:${port}` : ''}${path}`),
    abort() {
      isAborted = true;
      inner?.destroy();
    },
  });
}

export const net = {
  fetch(url: string, init: RequestInit) {
    afterReady('net.fetch');
    assert.equal(init.credentials, 'omit', 'net.fetch sends cookies unless it is told not to');
    assert.notEqual(init.redirect, 'manual', 'net.fetch rejects a redirect that is left to it');
    requireLoopback(url);
    return fetch(url, init);
  },
  request,
  isOnline: () => true,
};
