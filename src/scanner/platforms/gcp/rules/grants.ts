import type { Exposure } from '../../../../shared/domain/verdict.ts';
import { Unread } from '../../../engine/read.ts';
import { fail, type Judgement, pass, unknown } from '../../../engine/rule.ts';
import { shell } from '../../../engine/snippet.ts';
import { inWords } from '../../../engine/wording.ts';
import type { Grant } from '../facts.ts';

/** Fails on any offending grant. Passes only if every source of them was read. */
export function judgeGrants(
  sources: readonly (readonly Grant[] | Unread)[],
  whenNone: string,
  exposure: Exposure,
): Judgement {
  const found = sources
    .flatMap((source) => (source instanceof Unread ? [] : source))
    .map(
      (each) =>
        `${each.member} holds ${each.role}${each.isConditional ? ' under a condition' : ''}`,
    );
  if (found.length > 0) return fail(`${inWords(found)}.`, exposure);
  const unread = sources.find((source) => source instanceof Unread);
  return unread ? unknown(unread) : pass(whenNone);
}

/** `command` is a `remove-iam-policy-binding` that names its resource. */
export function revoke(command: string, grants: readonly Grant[] = []): string[] {
  const lines = grants.map(
    ({ member, role }) => `${command} ${shell`--member ${member} --role ${role}`} --all`,
  );
  return [...new Set(lines)];
}
