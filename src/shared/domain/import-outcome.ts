import type { ImportOutcome, VerdictCounts } from '../contract/imports.ts';

const number = (value: number): string => value.toLocaleString('en');

export function resultsInWords({ fail, pass, unknown }: VerdictCounts): string {
  return `${number(fail)} failing, ${number(pass)} passing, ${number(unknown)} not checked`;
}

export function effectInWords(account: ImportOutcome['accounts'][number]): string {
  if (account.isRepeat) return 'Imported before, so nothing changed.';
  const effect = `${number(account.opened)} opened, ${number(account.closed)} closed.`;
  return account.isOlder ? `${effect} Newer results were here already, and they stand.` : effect;
}
