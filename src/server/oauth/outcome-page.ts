import type { ApiError } from '../../shared/contract/errors.ts';

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** What a sign-in window shows at its end. It needs nothing else, since its port then closes. */
export function outcomePage(error: ApiError | null): string {
  const title = error ? 'The connection was not made' : 'Signed in';
  const detail = error
    ? `${error.message} ${error.cure ?? ''}`
    : 'Parapet has what it needs from here.';
  return `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<title>${title} · Parapet</title>
<main style="font: 15px/1.5 system-ui, sans-serif; max-width: 28rem; margin: 25vh auto; padding: 1rem">
<h1 style="font-size: 1.4rem">${title}</h1>
<p>${escaped(detail)}</p>
<p>You can close this window and go back to Parapet.</p>
</main>
</html>`;
}
