import { covers, mayOverlap } from '../../cloud/wildcards.ts';
import type { Statement } from './document.ts';

function includesAll(
  listed: string[] | undefined,
  excepted: string[] | undefined,
  wanted: string,
): boolean {
  if (listed) return listed.some((pattern) => covers(pattern, wanted));
  return !excepted?.some((pattern) => mayOverlap(pattern, wanted));
}

/** Whether the statement is about every action that `action` matches. */
export function coversAction({ Action, NotAction }: Statement, action: string): boolean {
  const lower = (patterns?: string[]): string[] | undefined =>
    patterns?.map((pattern) => (pattern === '*:*' ? '*' : pattern.toLowerCase()));
  return includesAll(lower(Action), lower(NotAction), action.toLowerCase());
}

/** Trust policies name no resource, and so cover any. */
export function coversResource({ Resource, NotResource }: Statement, resource: string): boolean {
  return includesAll(Resource, NotResource, resource);
}
