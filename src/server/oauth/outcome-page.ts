import type { ApiError } from '../../shared/contract/errors.ts';

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** It needs nothing else, since a loopback port closes once it is sent. */
function page(title: string, paragraphs: readonly string[]): string {
  return `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<title>${title} · Parapet</title>
<main style="font: 15px/1.5 system-ui, sans-serif; max-width: 28rem; margin: 25vh auto; padding: 1rem">
<h1 style="font-size: 1.4rem">${title}</h1>
${paragraphs.map((html) => `<p>${html}</p>`).join('\n')}
</main>
</html>`;
}

/** What a sign-in window shows at its end. */
export function outcomePage(error: ApiError | null): string {
  const detail = error
    ? `${error.message} ${error.cure ?? ''}`
    : 'Parapet has what it needs from here.';
  return page(error ? 'The connection was not made' : 'Signed in', [
    escaped(detail),
    'You can close this window and go back to Parapet.',
  ]);
}

export function questionPage({
  platform,
  company,
  begunBy,
  yes,
}: Record<'platform' | 'company' | 'begunBy' | 'yes', string>): string {
  return page('Did you begin this?', [
    `<b>${escaped(begunBy)}</b> asked to connect your ${escaped(platform)} to the company <b>${escaped(company)}</b>, whose admins will see what Parapet reads there.`,
    'If someone else sent you the link, close this window. Nothing has been connected.',
    `<a href="${escaped(yes)}">Yes, connect it</a>`,
  ]);
}
