import { vi } from 'vitest';

// Hashing a password is slow on purpose. A test file that imports this gets the real scrypt at a
// low cost; sign-in.test.ts and the browser tests keep the real one.
vi.mock('node:crypto', async (original) => {
  const crypto = await original<typeof import('node:crypto')>();
  const scrypt = (password: any, salt: any, length: number, options: object, done: any) =>
    crypto.scrypt(password, salt, length, { ...options, N: 16, p: 1 }, done);
  return { ...crypto, scrypt };
});
