import type { z } from 'zod';
import type { Listed } from '../../../engine/read.ts';
import { answerOn } from '../../cloud/replies.ts';
import type { Call } from '../calls.ts';
import { by, listing } from '../define.ts';
import { UNUSED } from '../failures.ts';
import type { Project } from '../project.ts';

export const GONE = ['404'];

/** For `.catch` on a service's first list. */
export const noneIfUnused = answerOn<never[]>(UNUSED, []);

/** The project's resources of one type. Without a call for one, the list finds it again. */
export function resources<Fact>(
  kind: string,
  calls: { list: Call; path: string; one?: Call },
  item: (project: Project) => z.ZodType<Listed<Fact>>,
): ReturnType<typeof listing<Fact>> {
  const { list, path, one } = calls;
  return listing<Fact>({
    ...by(list),
    on: 'project',
    lists: kind,
    list: (project) =>
      project.google.list(list, `${project.path}/${path}`, item(project)).catch(noneIfUnused),
    ...(one && {
      goneOn: [...GONE, UNUSED],
      one: async (project, { resource }) => [
        await project.google.get(one, resource, item(project)),
      ],
    }),
  });
}
