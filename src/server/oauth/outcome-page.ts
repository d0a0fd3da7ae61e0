import type { ApiError } from '../../shared/contract/errors.ts';
import { markup, type Markup } from '../../shared/export/markup.ts';

/** It needs nothing else, since a loopback port closes once it is sent. */
function page(title: string, paragraphs: readonly Markup[]): string {
  return markup`<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<title>${title} · Parapet</title>
<main style="font: 15px/1.5 system-ui, sans-serif; max-width: 28rem; margin: 25vh auto; padding: 1rem">
<h1 style="font-size: 1.4rem">${title}</h1>
${paragraphs.map((paragraph) => markup`<p>${paragraph}</p>`)}
</main>
</html>`.source;
}

/** What a sign-in window shows at its end. */
export function outcomePage(error: ApiError | null): string {
  const detail = error
    ? `${error.message} ${error.cure ?? ''}`
    : 'Parapet has what it needs from here.';
  return page(error ? 'The connection was not made' : 'Signed in', [
    markup`${detail}`,
    markup`You can close this window and go back to Parapet.`,
  ]);
}

export function questionPage({
  platform,
  company,
  begunBy,
  yes,
}: Record<'platform' | 'company' | 'begunBy' | 'yes', string>): string {
  return page('Did you begin this?', [
    markup`<b>${begunBy}</b> asked to connect your ${platform} to the company <b>${company}</b>, whose admins will see what Parapet reads there.`,
    markup`If someone else sent you the link, close this window. Nothing has been connected.`,
    markup`<a href="${yes}">Yes, connect it</a>`,
  ]);
}
