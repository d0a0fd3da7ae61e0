/** Goes through a sign-in as a browser would, and gives the first address on another origin. */
export async function followRedirects(start: string, onEach?: (address: URL) => void) {
  const cookies = new Map<string, string>();
  let address = new URL(start);
  const { origin } = address;
  while (address.origin === origin) {
    onEach?.(address);
    const cookie = [...cookies.values()].join('; ');
    const reply = await fetch(address, { redirect: 'manual', headers: { cookie } });
    for (const line of reply.headers.getSetCookie())
      cookies.set(line.split('=')[0]!, line.split(';')[0]!);
    const next = reply.headers.get('location');
    if (!next) throw new Error(`The sign-in stopped: ${await reply.text()}`);
    address = new URL(next, origin);
  }
  return address;
}
