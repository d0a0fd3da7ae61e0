import { script } from '../../../engine/snippet.ts';

/** Each goes inside the site's own `server`, `VirtualHost` or site block. */
export type Fix = Partial<Record<'nginx' | 'apache' | 'caddy', string>>;

export const HEADER_STEPS = [
  'Add the header in your web server, or in the response-header settings of your CDN or site builder.',
  'In nginx, a location with an add_header of its own inherits none: repeat the line there.',
  'Reload the server, then verify the fix.',
];

/** Sets a header, in place of any that the application sends. */
export function setHeader(name: string, value: string): Required<Fix> {
  return {
    nginx: script(`proxy_hide_header ${name};`, `add_header ${name} "${value}" always;`),
    apache: script(`Header unset ${name}`, `Header always set ${name} "${value}"`),
    caddy: `header >${name} "${value}"`,
  };
}

/** Answers 404 for the paths that match. */
export function hidePaths(label: string, pattern: string): Required<Fix> {
  return {
    nginx: script(`location ~* "${pattern}" {`, '    return 404;', '}'),
    apache: `RedirectMatch 404 "(?i)${pattern}"`,
    caddy: script(
      `@${label} path_regexp (?i)${pattern}`,
      `handle @${label} {`,
      '    respond 404',
      '}',
    ),
  };
}

export function hostOf(siteName: string): string {
  return siteName.replace(/:\d+$/, '');
}
