import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { AppError } from '../app-error.ts';

type Cost = [N: number, r: number, p: number];

/** One of OWASP's equivalent scrypt settings; it needs 32 MiB. */
const COST: Cost = [2 ** 15, 8, 3];
const HASH_BYTES = 32;

function derive(password: string, salt: Buffer, [N, r, p]: Cost): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    // The same password can be typed as different code points on different keyboards.
    scrypt(
      password.normalize('NFKC'),
      salt,
      HASH_BYTES,
      { N, r, p, maxmem: 256 * 2 ** 20 },
      (error, hash) => (error ? reject(error) : resolve(hash)),
    );
  });
}

async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16);
  const hash = await derive(password, salt, COST);
  return ['scrypt', ...COST, salt.toString('base64url'), hash.toString('base64url')].join('$');
}

/** Takes as long with no stored hash, so that timing does not tell who has an account. */
export async function isPassword(password: string, stored: string | null): Promise<boolean> {
  const [, N, r, p, salt, hash] = stored?.split('$') ?? [];
  if (salt === undefined || hash === undefined) {
    await hashPassword(password);
    return false;
  }
  const given = await derive(password, Buffer.from(salt, 'base64url'), [
    Number(N),
    Number(r),
    Number(p),
  ]);
  return timingSafeEqual(given, Buffer.from(hash, 'base64url'));
}

export async function hashNewPassword(password: string): Promise<string> {
  const { dictionary } = await import('@zxcvbn-ts/language-common');
  const isOneCharacter = new Set(password).size === 1;
  if (isOneCharacter || dictionary['passwords-common'].includes(password.toLowerCase())) {
    throw new AppError('INVALID_INPUT', 'This password is among the first that attackers try.', {
      cure: 'Choose another, such as four unrelated words.',
      field: 'password',
    });
  }
  return hashPassword(password);
}
