import { Unread } from '../../../engine/read.ts';
import { fail, pass, unknown } from '../../../engine/rule.ts';
import { inWords } from '../../../engine/wording.ts';
import { defineRule, rfc } from '../define.ts';
import type { DkimKey } from '../facts.ts';
import { SUITES } from '../suites.ts';

const LEAST_RSA_BITS = 1024;

function describe(keys: DkimKey[]): string {
  return inWords(
    keys.map((key) => {
      if (key.type === 'unusable') return `${key.selector} ${key.problem}`;
      return `${key.selector} has ${key.type === 'rsa' ? `a ${key.bits}-bit RSA` : 'an Ed25519'} key`;
    }),
  );
}

export const dkim = defineRule({
  code: 'dns-dkim',
  priority: 2,
  title: 'Publish a DKIM key',
  description:
    'Checks that the mail provider’s selectors, or those that you added, hold a usable key, and that no RSA key is under 1024 bits.',
  why: 'A signature proves that mail is yours even after forwarding, where SPF fails. A short key can be cracked and used to forge it.',
  steps: [
    'For Microsoft 365, open Email authentication settings > DKIM in the Defender portal, and choose the domain.',
    'For Google, open Apps > Google Workspace > Gmail > Authenticate email in the Admin console, and generate a 2048-bit key.',
    'Add the records that it shows at your DNS host.',
    'Go back and turn signing on.',
  ],
  guide:
    'A published key does not show that signing is on. If your mail is signed under another selector, add it: it is the s= in the DKIM-Signature header of a mail that you sent.',
  link: rfc(6376),
  benchmarks: ['CIS Microsoft 365 6.0: 2.1.9', 'MS.EXO.3.1v1', 'GWS.GMAIL.2.1v1'],
  asset: 'domain',
  needs: ['dkim'],
  optional: ['mx', 'spf'],
  judge: ({ dkim: { tried, keys, suite, hasOwnSelectors }, mx, spf }) => {
    const weak = keys.filter((key) => key.type === 'rsa' && key.bits < LEAST_RSA_BITS);
    if (weak.length > 0)
      return fail(`The selector ${describe(weak)}, which is too short.`, 'public');

    const texts = [mx, spf].flatMap((read) => (read instanceof Unread ? [] : read));
    const named = Object.values(SUITES).filter(({ sign }) => texts.some((text) => sign.test(text)));
    // The key that an earlier provider left behind signs nothing.
    const selectors =
      suite || hasOwnSelectors || named.length === 0
        ? tried
        : named.flatMap((each) => each.selectors);
    const current = keys.filter(({ selector }) => selectors.includes(selector));
    const usable = current.filter(({ type }) => type !== 'unusable');
    if (usable.length > 0) return pass(`The selector ${describe(usable)}.`);

    // Without these it cannot be told whether the domain sends mail, or through whom.
    if (mx instanceof Unread) return unknown(mx);
    if (spf instanceof Unread) return unknown(spf);
    const isParked = !mx.some(Boolean) && /^v=spf1 +-all *$/i.test(spf.join());
    if (isParked) return null;
    if (current.length > 0) return fail(`Has no usable key: ${describe(current)}.`, 'public');

    const none = `Has no key at ${inWords(selectors)}`;
    if (suite || hasOwnSelectors || named.length > 0) return fail(`${none}.`, 'public');
    return unknown(
      new Unread({
        cause: 'unexpected',
        permission: 'DNS TXT',
        message: `${none}, and DNS cannot list other selectors.`,
        cure: 'Add your selector to this domain: it is the s= in the DKIM-Signature header of a mail that you sent.',
      }),
    );
  },
});
