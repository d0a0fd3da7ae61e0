import type { Catalogue } from '../../engine/scan.ts';
import { detail, type SiteReadings } from './define.ts';
import { isHttps, portOf } from './net/http.ts';
import { known, type Site, tlsOf } from './net/site.ts';
import { readCertificate } from './reads/certificate.ts';
import { readCookies } from './reads/cookies.ts';
import {
  DEBUG_PAGES,
  GIT_FILES,
  readExposed,
  readMissingPage,
  SECRET_FILES,
  type Signs,
} from './reads/files.ts';
import { readCors, readHome, readHsts, readHttpRoute, readPage } from './reads/page.ts';
import { readPorts } from './reads/ports.ts';
import { readOldProtocols, readWeakCiphers } from './reads/protocols.ts';
import { readBanners, readSoftware } from './reads/software.ts';
import { RULES } from './rules/all.ts';

type SiteCatalogue = Catalogue<Site, SiteReadings>;

const TLS = { on: 'site', service: 'TLS', permission: 'TLS handshake' };
const HOME = { on: 'site', service: 'Home page', permission: 'GET /' };
const FILES = { on: 'site', service: 'Files', permission: 'GET' };

function exposed(signs: Signs): SiteCatalogue['reads']['gitFiles'] {
  return detail({
    ...FILES,
    needs: ['missingPage', 'home'],
    read: (site, _asset, { missingPage, home }) => readExposed(site, signs, missingPage, home),
  });
}

export const catalogue: SiteCatalogue = {
  code: 'SWEEPER',
  rules: RULES,
  reads: {
    httpsPort: detail({
      ...TLS,
      read: (site) => {
        const https = known(site.https);
        return https && portOf(https.url);
      },
    }),
    certificate: detail({
      ...TLS,
      read: (site) => {
        const https = tlsOf(site);
        return https && readCertificate(https, site.wire.host, site.connection.ca);
      },
    }),
    oldProtocols: detail({
      ...TLS,
      read: (site) => {
        const https = tlsOf(site);
        return https && readOldProtocols(site.wire, portOf(https.url));
      },
    }),
    weakCiphers: detail({
      ...TLS,
      read: (site) => {
        const https = tlsOf(site);
        return https && readWeakCiphers(site.wire, portOf(https.url));
      },
    }),
    home: detail({ ...HOME, isTransient: true, read: readHome }),
    httpRoute: detail({
      ...HOME,
      needs: ['home'],
      read: (site, _asset, { home }) => readHttpRoute(site, home),
    }),
    hsts: detail({
      ...HOME,
      needs: ['httpsPort', 'home'],
      read: (_site, _asset, { home }) => (isHttps(home.hops[0].url) ? readHsts(home) : null),
    }),
    page: detail({ ...HOME, needs: ['home'], read: (_site, _asset, { home }) => readPage(home) }),
    cookies: detail({
      ...HOME,
      needs: ['home'],
      read: (site, _asset, { home }) => readCookies(site, home),
    }),
    sharesWithAnyOrigin: detail({
      ...HOME,
      needs: ['home'],
      read: (site, _asset, { home }) => readCors(site, home),
    }),
    banners: detail({
      ...HOME,
      needs: ['home'],
      read: (_site, _asset, { home }) => readBanners(home),
    }),
    software: detail({
      ...HOME,
      needs: ['home', 'banners'],
      read: (_site, _asset, { home, banners }) => readSoftware(home, banners),
    }),
    missingPage: detail({
      ...FILES,
      isTransient: true,
      needs: ['home'],
      read: readMissingPage,
    }),
    gitFiles: exposed(GIT_FILES),
    secretFiles: exposed(SECRET_FILES),
    debugPages: exposed(DEBUG_PAGES),
    ports: detail({ on: 'site', service: 'Ports', permission: 'TCP connect', read: readPorts }),
  },
};
