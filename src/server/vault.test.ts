import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { parseVaultKey } from './vault-key.ts';
import { createVault } from './vault.ts';

const vault = createVault(randomBytes(32));

test('a secret opens only with its key, for its owner, unaltered', () => {
  const sealed = vault.seal('the secret', 'source-1');
  expect(vault.open(sealed, 'source-1')).toBe('the secret');
  expect(vault.seal('the secret', 'source-1')).not.toBe(sealed);
  expect(vault.open(sealed, 'source-2')).toBeNull();
  expect(vault.open(`${sealed}AAAA`, 'source-1')).toBeNull();
  expect(createVault(randomBytes(32)).open(sealed, 'source-1')).toBeNull();
});

test('a key of the wrong size is refused by name', () => {
  expect(() => parseVaultKey('c2hvcnQ=', 'PARAPET_VAULT_KEY')).toThrow(
    /PARAPET_VAULT_KEY must hold 32 bytes/,
  );
});
